// The gauges and plots of the Watch view. Every figure is worked out by hand from the model beside it.
import type { Locator, Page } from '@playwright/test';
import { expect, test, type Workbench } from './workbench';

const card = (page: Page, title: string) => page.getByRole('tabpanel').getByRole('group', { name: title, exact: true });
const gauge = (page: Page, title: string, name: string) => card(page, title).getByRole('group', { name, exact: true });
const plotOf = (page: Page, expression: string) => gauge(page, 'Plots', expression);
const press = (page: Page, name: string) =>
  page.getByRole('tabpanel').getByRole('button', { name, exact: true }).click();

async function runWatched(workbench: Workbench, lines: string[]) {
  await workbench.write(lines.join('\n'));
  await workbench.show('Watch');
  await press(workbench.page, 'Go on at full speed');
}

async function addExpression(page: Page, text: string) {
  const input = page.getByRole('textbox', { name: 'Expression to watch' });
  await input.fill(text);
  await input.press('Enter');
}

async function windowOf(plot: Locator): Promise<[number, number]> {
  const [, from, to] =
    /from time (\S+) to (\S+)$/.exec(String(await plot.getByRole('img').getAttribute('aria-label'))) ?? [];
  return [Number(from), Number(to)];
}

/** Moves the pointer to a time, on the area between a plot's axes. */
async function pointAt(plot: Locator, time: number) {
  const [from, to] = await windowOf(plot);
  const area = plot.locator('.u-over');
  const { width = NaN } = (await area.boundingBox()) ?? {};
  await area.hover({ position: { x: (width * (time - from)) / (to - from), y: 30 } });
}

async function expectLevels(plot: Locator, levels: [time: number, level: string][]) {
  for (const [time, level] of levels) {
    // While a run is still being drawn, a time moves from under the pointer.
    const levelAtPointer = async () => {
      await pointAt(plot, time);
      return plot.getByText(/^At /).locator('b').allTextContents();
    };
    await expect.poll(levelAtPointer, `at ${time}`).toEqual([level]);
  }
}

// One comes at 10, 20, 30 and so on. Service begins at 10, 34, 58 and 82, after waits of 0, 14, 28 and 42.
// The queue is 1 from 20, 2 from 30, 1 from 34, 2 from 40, 3 from 50, 2 from 58, 3 from 60, 4 from 70, 5 from 80,
// 4 from 82 and 5 from 90. The clock's transaction is number 2.
const shop = [
  'Room  STORAGE 8',
  'Waits QTABLE Line,0,20,4',
  '      GENERATE 10',
  '      ENTER Room',
  '      QUEUE Line',
  '      SEIZE Desk',
  '      DEPART Line',
  '      ADVANCE 24',
  '      RELEASE Desk',
  '      LEAVE Room',
  '      SAVEVALUE Served+,1',
  '      TERMINATE',
  '      GENERATE 96',
  '      TERMINATE 1',
  '      START 1',
];

test('each entity has a gauge, and the queue is plotted unasked', async ({ workbench, page }) => {
  await runWatched(workbench, shop);
  // The waits come to 84 + 46 + 36 + 26 + 16 + 6 = 214, and the desk is busy for 86, of 96.
  await expect(gauge(page, 'Queues', 'LINE')).toHaveText(/^LINE5Mean length2\.229Longest5$/);
  await expect(gauge(page, 'Facilities', 'DESK')).toHaveText(/^DESKBusyUtilisation0\.896Owner5Waiting5$/);
  await expect(gauge(page, 'Storages', 'ROOM')).toHaveText(/^ROOM ?6 \/ 8Utilisation0\.391Waiting0$/);
  await expect(gauge(page, 'Savevalues', 'SERVED')).toHaveText('SERVED3');
  const waits = gauge(page, 'Tables', 'WAITS');
  await expect(waits).toContainText(/Mean21\.000.*18\.074/);
  await expect(waits.getByTitle('20 … 40: 1')).toBeVisible();

  const line = plotOf(page, 'Q$LINE');
  await expectLevels(line, [
    [15, '0'],
    [25, '1'],
    [32, '2'],
    [37, '1'],
    [55, '3'],
    [86, '4'],
    [93, '5'],
  ]);
  await workbench.expectAccessible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.expectAccessible();

  await pointAt(line, 48);
  await page.mouse.down();
  await pointAt(line, 72);
  await page.mouse.up();
  await expect.poll(async () => (await windowOf(line)).map((time) => Math.round(time / 4))).toEqual([12, 18]);
  await expectLevels(line, [
    [57, '3'],
    [59, '2'],
    [61, '3'],
  ]);
  await press(page, 'Show all');
  await expect.poll(() => windowOf(line)).toEqual([0, 96]);
  await press(page, 'Show a shorter time');
  await expect.poll(() => windowOf(line)).toEqual([48, 96]);
  await press(page, 'Earlier');
  await expect.poll(() => windowOf(line)).toEqual([24, 72]);
});

test('expressions are added in mid-run, go back with the run, and stay with the model', async ({ workbench, page }) => {
  await runWatched(workbench, shop);
  await expect(gauge(page, 'Savevalues', 'SERVED')).toHaveText('SERVED3');

  // An entity is recorded before it is asked for.
  await gauge(page, 'Facilities', 'DESK').click();
  await expectLevels(plotOf(page, 'F$DESK'), [
    [5, '0'],
    [50, '1'],
  ]);
  await expect(plotOf(page, 'Q$LINE')).toBeHidden();

  await addExpression(page, 'Q$Lime');
  const input = page.getByRole('textbox', { name: 'Expression to watch' });
  await expect(input).toHaveAccessibleDescription(/the model has no name LIME.*LINE/);
  await addExpression(page, 'RN1');
  await expect(plotOf(page, 'RN1')).toContainText('random number');
  await plotOf(page, 'RN1').getByRole('button', { name: 'Stop watching' }).click();

  // Any other expression has no past, until the run is replayed.
  await addExpression(page, 'Q$Line#10+X$Served');
  const sum = plotOf(page, 'Q$Line#10+X$Served');
  await expect(sum).toContainText('Served53');
  await expectLevels(sum, [[55, '—']]);
  await press(page, 'Plot from the beginning');
  await expect(page.getByText('Part of the run was not watched')).toBeHidden();
  await expectLevels(sum, [
    [55, '31'],
    [75, '42'],
  ]);

  // Back before all that happens at 96, and then at 90.
  await press(page, 'Back to the last clock change');
  await press(page, 'Back to the last clock change');
  await expect(sum).toContainText('Served43');
  await expect(gauge(page, 'Queues', 'LINE')).toHaveText(/^LINE4/);
  expect((await windowOf(sum))[1]).toBeLessThanOrEqual(90);

  await page.reload();
  await workbench.show('Watch');
  await expect(card(page, 'Plots').getByRole('group')).toHaveText([/^F\$DESK/, /^Q\$Line#10/]);
});

test('RESET keeps the plots, CLEAR empties them, and what was not watched is a gap', async ({ workbench, page }) => {
  // From 96 to 192 the queue has an area of 5#96, plus 92+82+...+2 for those who come, less 86+62+38+14 for those
  // who leave: 750.
  await runWatched(workbench, ['Room STORAGE 20', ...shop.slice(1), '      RESET', '      START 1']);
  await expect(gauge(page, 'Queues', 'LINE')).toHaveText(/^LINE11Mean length7\.813Longest11$/);
  const line = plotOf(page, 'Q$LINE');
  await expectLevels(line, [
    [55, '3'],
    [186, '10'],
  ]);

  await workbench.write([...shop, '      CLEAR', '      START 1'].join('\n').replace('GENERATE 96', 'GENERATE 47'));
  await workbench.show('Results');
  await workbench.run();
  await expect(page.getByRole('tabpanel')).toContainText('LINE');
  await workbench.show('Watch');
  await expect.poll(() => windowOf(line)).toEqual([0, 47]);
  await expectLevels(line, [[25, '—']]);
  await press(page, 'Plot from the beginning');
  await expect(page.getByText('Part of the run was not watched')).toBeHidden();
  await expectLevels(line, [
    [15, '0'],
    [25, '1'],
    [44, '2'],
  ]);
});

test('an integrated variable is plotted unasked, and places show their tokens', async ({ workbench, page }) => {
  await runWatched(workbench, [
    'Level EQU 0',
    'Level INTEGRATE 2',
    'Bin   PLACE ALL',
    '      GENERATE 10',
    '      PUT Bin',
    '      GENERATE 35',
    '      TERMINATE 1',
    '      START 1',
  ]);
  await expect(plotOf(page, 'LEVEL')).toContainText(/^LEVEL70/);
  await expect(gauge(page, 'Places', 'BIN')).toHaveText('BIN3');
  await expectLevels(plotOf(page, 'EP$BIN'), [[25, '2']]);
});

test('a long run and thousands of entities stay within bounds', async ({ workbench, page }) => {
  // Each stays in queue 1 from a whole time to the half after it, and then joins one of 3,000 others for good.
  await runWatched(workbench, [
    '      GENERATE 1',
    '      QUEUE 1',
    '      ADVANCE 0.5',
    '      DEPART 1',
    '      QUEUE (2+XN1@3000)',
    '      TERMINATE 1',
    '      START 30000',
  ]);
  const queues = card(page, 'Queues').getByRole('group');
  const first = plotOf(page, 'Q1');
  await expect.poll(() => windowOf(first)).toEqual([0, 30000.5]);
  await expect(queues).toHaveCount(8);
  await expect(queues.nth(1)).toHaveText(/^210Mean/);
  await press(page, 'Show more');
  await expect(queues).toHaveCount(32);
  await press(page, 'Show more');
  await expect(queues).toHaveCount(128);
  await expect(card(page, 'Queues')).toContainText('There are more');
});
