// The Watch view. Every position and count here is worked out by hand from the model beside it.
import type { Locator, Page } from '@playwright/test';
import { example, expect, test, type Workbench } from './workbench';

const diagramOf = (page: Page) => page.getByRole('group', { name: 'Diagram of the model' });
const figureOf = (page: Page, statement: string) =>
  diagramOf(page).getByRole('button', { name: new RegExp(`^${statement}, line`) });
const discsOf = (page: Page) => diagramOf(page).getByRole('button', { name: /^(Transaction|Token) \d/ });
const press = (page: Page, name: string) =>
  page.getByRole('tabpanel').getByRole('button', { name, exact: true }).click();

async function watch(workbench: Workbench, lines: string[]) {
  await workbench.write(lines.join('\n'));
  await workbench.show('Watch');
}

async function expectDiscs(page: Page, names: string[]) {
  const shown = async () => (await discsOf(page).locator('title').allTextContents()).sort();
  await expect.poll(shown).toEqual([...names].sort());
}

/** Without the tooltip of the last button, which lies outside the view. */
async function expectAccessible(workbench: Workbench) {
  await diagramOf(workbench.page).focus();
  await workbench.expectAccessible();
}

async function boxOf(element: Locator) {
  const { x = NaN, y = NaN, width = NaN, height = NaN } = (await element.boundingBox()) ?? {};
  return { left: x, right: x + width, bottom: y + height, x: x + width / 2, y: y + height / 2, width };
}

/** Which side of a block's outline the disc has come to rest at. */
async function sideOf(disc: Locator, block: Locator) {
  const [at, box] = [await boxOf(disc), await boxOf(block.locator('path'))];
  // The outline includes a badge on its right, so the text tells where the middle is.
  const middle = (await boxOf(block.locator('text').first())).x;
  if (Math.abs(at.x - middle) < 2 && Math.abs(at.y - box.bottom) < at.width / 2) {
    return 'below';
  }
  return Math.abs(at.y - box.y) < 2 && Math.abs(at.right - box.left) < at.width / 4 ? 'left' : 'elsewhere';
}

// One arrives at 10, 20, 30 and so on, and is served for 1000. The clock's transaction is number 2.
const shop = [
  '     GENERATE 10',
  '     QUEUE Line',
  '     SEIZE Desk',
  '     ADVANCE 1000',
  '     RELEASE Desk',
  '     TERMINATE',
  '     GENERATE 95',
  '     TERMINATE 1',
  '     START 1',
];

test('transactions move, rest, pile up and come back', async ({ workbench, page }) => {
  await watch(workbench, shop);
  await expect(figureOf(page, 'ADVANCE 1000')).toContainText('#4');
  await expect(diagramOf(page)).toHaveAccessibleDescription(/^Blocks: 8\./);
  await expectAccessible(workbench);

  await press(page, 'Restart');
  await expect(figureOf(page, 'GENERATE 10')).toHaveAccessibleName(/Entries: 0\. Here now: 0/);
  await press(page, 'Step');
  await expectDiscs(page, ['Transaction 1, moving: GENERATE 10']);
  await press(page, 'Step');
  await expectDiscs(page, ['Transaction 1, moving: QUEUE Line']);
  await expect.poll(() => sideOf(discsOf(page), figureOf(page, 'QUEUE Line'))).toBe('below');
  await press(page, 'On to the next clock change');
  await expectDiscs(page, ['Transaction 1, delayed: ADVANCE 1000']);
  await expect.poll(() => sideOf(discsOf(page), figureOf(page, 'ADVANCE 1000'))).toBe('left');
  await press(page, 'On to the next clock change');
  await expectDiscs(page, ['Transaction 1, delayed: ADVANCE 1000', 'Transaction 3, waiting: QUEUE Line']);

  // By 95 nine have come. Eight wait: three as discs, and five in a heap.
  await press(page, 'Go on at full speed');
  const waiting = [3, 4, 5].map((number) => `Transaction ${number}, waiting: QUEUE Line`);
  await expectDiscs(page, ['Transaction 1, delayed: ADVANCE 1000', ...waiting]);
  await expect(figureOf(page, 'QUEUE Line')).toHaveAccessibleName(/Entries: 9\. Here now: 8/);
  await expect(figureOf(page, 'QUEUE Line')).toContainText('+5');
  await expect(figureOf(page, 'TERMINATE 1')).toHaveAccessibleName(/Entries: 1\. Here now: 0/);
  await expectAccessible(workbench);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(workbench);

  await press(page, 'Step back');
  await expectDiscs(page, ['Transaction 1, delayed: ADVANCE 1000', 'Transaction 2, moving: GENERATE 95', ...waiting]);
  await expect(figureOf(page, 'TERMINATE 1')).toHaveAccessibleName(/Entries: 0/);
  await diagramOf(page)
    .getByRole('button', { name: /^Transaction 4,/ })
    .click();
  await expect(page.getByRole('tab', { name: 'Debug', exact: true })).toHaveAttribute('aria-selected', 'true');

  await workbench.show('Watch');
  await expect(discsOf(page)).toHaveCount(5);
  await press(page, 'Restart');
  await expectDiscs(page, []);
});

test('copies, user chains and preemption have their places', async ({ workbench, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await watch(workbench, [
    '      GENERATE ,,,1',
    '      SEIZE Lathe',
    '      SPLIT 2,Store',
    '      ADVANCE 100',
    '      TERMINATE',
    'Store LINK Shelf,FIFO',
    'Ship  ADVANCE 200',
    '      TERMINATE',
    '      GENERATE ,,5,1',
    '      UNLINK Shelf,Ship,1',
    '      PREEMPT Lathe',
    '      ADVANCE 70',
    '      TERMINATE',
    '      GENERATE 12',
    '      TERMINATE 1',
    '      START 1',
  ]);
  await press(page, 'Restart');
  for (const statement of ['GENERATE ,,,1', 'SEIZE Lathe', 'SPLIT 2,Store']) {
    await press(page, 'Step');
    await expect(figureOf(page, statement)).toHaveAccessibleName(/Entries: 1/);
  }
  await expectDiscs(
    page,
    [1, 4, 5].map((number) => `Transaction ${number}, moving: SPLIT 2,Store`),
  );
  await press(page, 'Go on at full speed');
  await expectDiscs(page, [
    'Transaction 1, preempted: ADVANCE 100',
    'Transaction 2, delayed: ADVANCE 70',
    'Transaction 4, delayed: SHIP ADVANCE 200',
    'Transaction 5, waiting: STORE LINK Shelf,FIFO',
  ]);
});

test('tokens go through a net, and instances open', async ({ workbench, page }) => {
  // Three tokens, and a firing of 10: at 15 one is done, one is being worked on and one waits.
  await watch(workbench, [
    'Shop  COMPONENT In,Out',
    'Work  TRANSITION T In,Out,10',
    '      ENDCOMPONENT',
    'Raw   PLACE ALL,,3',
    'Done  PLACE ALL',
    'Mill  INSTANCE Shop,Raw,Done',
    '      GENERATE 15',
    '      TERMINATE 1',
    '      START 1',
  ]);
  await expect(figureOf(page, 'RAW PLACE ALL,,3')).toContainText('●●●');
  await press(page, 'Go on at full speed');
  const tokens = [
    'Token 2, waiting: DONE PLACE ALL',
    'Token 3, delayed: RAW PLACE ALL,,3',
    'Token 4, waiting: RAW PLACE ALL,,3',
  ];
  await expectDiscs(page, tokens);

  await figureOf(page, 'MILL INSTANCE Shop,Raw,Done').click();
  await expect(figureOf(page, 'MILL.WORK TRANSITION T RAW,DONE,10')).toHaveAccessibleName(/Firings: 1, firing now/);
  await expectDiscs(page, tokens);
  await expectAccessible(workbench);
  await page.getByRole('navigation', { name: 'Open instances' }).getByRole('button').click();
  await expect(figureOf(page, 'GENERATE 15')).toBeVisible();
});

test('the diagram follows the text, and says why when there is none', async ({ workbench, page }) => {
  await watch(workbench, ['  GENERATE 10', '  ADVANSE 5', '  TERMINATE 1']);
  await expect(workbench.view.getByText('The model has an error')).toBeVisible();
  await workbench.write('  GENERATE 10\n  SAVEVALUE Note,"<b>x</b>"\n  TERMINATE 1');
  await expect(figureOf(page, 'SAVEVALUE Note,"<b>x</b>"')).toBeVisible();

  // A click leads to the line, so what is typed next spoils that line. The last picture stays, under the message.
  await figureOf(page, 'TERMINATE 1').click();
  await expect(workbench.editor).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type(',,,(');
  await expect(workbench.view.getByRole('button', { name: /\.gps, line 3$/ })).toBeVisible();
  await expect(figureOf(page, 'GENERATE 10')).toBeVisible();

  // A browser takes minutes to type so many lines.
  await page.keyboard.press('ControlOrMeta+A');
  await workbench.editor.evaluate(
    (editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    },
    `  GENERATE 10\n${'  ADVANCE 1\n'.repeat(2000)}  TERMINATE 1`,
  );
  await expect(workbench.view.getByText('The model is too large to draw')).toBeVisible();
  await workbench.write('  GENERATE 10\n  RELEASE Desk\n  TERMINATE 1');
  await press(page, 'Restart');
  await press(page, 'Go on at full speed');
  await expect(
    workbench.view
      .getByRole('status')
      .getByRole('button', { name: /\.gps, line 2$/ })
      .first(),
  ).toBeVisible();
  await workbench.write(' ');
  await expect(workbench.view.getByText('No blocks yet')).toBeVisible();
});

test('the view zooms, pans and follows, by mouse and by keyboard', async ({ workbench, page }) => {
  await watch(workbench, [example('barbershop')]);
  const [diagram, first] = [diagramOf(page), figureOf(page, 'GENERATE 18,6')];
  await expect(first).toBeInViewport({ ratio: 1 });
  const outline = first.locator('path');
  const fitted = (await boxOf(outline)).width;
  await diagram.focus();
  for (let count = 0; count < 4; count++) {
    await page.keyboard.press('+');
  }
  await expect.poll(async () => (await boxOf(outline)).width / fitted).toBeCloseTo(1.25 ** 4, 1);
  await expect(first).not.toBeInViewport();
  await press(page, 'Restart');
  await press(page, 'Step');
  await expect(discsOf(page)).toBeInViewport();

  const { x, y } = await boxOf(diagram);
  await page.mouse.move(x, y + 200);
  await page.mouse.down();
  await page.mouse.move(x, y - 250, { steps: 3 });
  await page.mouse.up();
  await expect(first).not.toBeInViewport();
  await expect(page.getByRole('button', { name: 'Follow the moving transaction' })).toHaveAttribute(
    'aria-pressed',
    'false',
  );
  await press(page, 'Fit to the view');
  await expect(first).toBeInViewport({ ratio: 1 });

  await diagram.focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  await expect(figureOf(page, 'QUEUE Line')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(workbench.editor).toBeFocused();
});

test('a crowd too large to look at is a count', async ({ workbench, page }) => {
  await watch(workbench, [
    '  GENERATE ,,,50000',
    '  ADVANCE 10',
    '  TERMINATE',
    '  GENERATE 5',
    '  TERMINATE 1',
    '  START 1',
  ]);
  await press(page, 'Go on at full speed');
  await expect(figureOf(page, 'TERMINATE 1')).toHaveAccessibleName(/Entries: 1/);
  await expect(figureOf(page, 'ADVANCE 10')).toHaveAccessibleName(/Entries: 50000\. Here now: 50000/);
  await expect(figureOf(page, 'ADVANCE 10')).toContainText('50K');
  await expect(discsOf(page)).toHaveCount(0);
});
