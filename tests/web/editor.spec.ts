// The editor: colours, completion, help on operands, meanings, problems and their fixes, counts and keys.
import type { Page } from '@playwright/test';
import { expect, test, type Workbench } from './workbench.ts';

const bank = `; A bank 🏦 with a desk
Кассы    STORAGE    2
         GENERATE   10
Wait     ENTER      Кассы        ; 🙂 waits here
         ADVANCE    15
         LEAVE      Кассы
         TERMINATE  1
         START      3
`;

const lines = ({ editor }: Workbench) => editor.locator('.cm-line');
const coloured = ({ editor }: Workbench, role: string) => editor.locator(`[data-role=${role}]`);
const problems = (page: Page) => page.getByRole('group', { name: 'Problems' });
const suggestions = (page: Page) => page.getByRole('listbox', { name: 'Suggestions' });
const selected = (page: Page) => page.evaluate(() => String(getSelection()));

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** With the pointer, since the list ignores keys in its first moments. */
async function accept(page: Page, name: RegExp) {
  await suggestions(page).getByRole('option', { name }).click();
}

test('colours the text, completes words and shows the operands', async ({ page, workbench }) => {
  await workbench.write(bank);
  await expect(coloured(workbench, 'block')).toHaveText(['GENERATE', 'ENTER', 'ADVANCE', 'LEAVE', 'TERMINATE']);
  await expect(coloured(workbench, 'label')).toHaveText(['Кассы', 'Wait']);
  await expect(coloured(workbench, 'comment')).toHaveText(['; A bank 🏦 with a desk', '; 🙂 waits here']);

  await press(page, 'Tab');
  await page.keyboard.type('ad');
  await expect(suggestions(page).getByRole('option')).toHaveText([/^ADVANCE/, /^ADOPT/]);
  await press(page, 'Backspace', 'Backspace');
  await page.keyboard.type('ent');
  await expect(suggestions(page).getByRole('option')).toHaveText([/^ENTERTakes units of a storage/]);
  await accept(page, /ENTER/);
  await page.keyboard.type(' ');
  await expect(suggestions(page).getByRole('option')).toHaveText(['Кассыstorage']);
  const help = page.getByRole('group', { name: 'Operands' });
  await expect(help.locator('mark')).toHaveText('storage');
  await accept(page, /Кассы/);
  await page.keyboard.type(',(Normal(1,');
  await expect(help.locator('mark')).toHaveText('mean');
  await page.keyboard.type('S$');
  await expect(suggestions(page).getByRole('option')).toHaveText(['Кассыstorage']);
  await accept(page, /Кассы/);
  await page.keyboard.type(',1))');
  await expect(help.locator('mark')).toHaveText('[units]');
  await expect(help).toContainText('If left out: 1');

  // Enter after a whole word ends the line, though a longer word starts with it.
  await press(page, 'Enter');
  await page.keyboard.type('TEST G');
  await expect(help.locator('mark')).toContainText('GE');
  await expect(suggestions(page)).toBeHidden();
  await press(page, 'Enter');
  expect((await lines(workbench).allTextContents()).slice(-3, -1)).toEqual([
    '         ENTER Кассы,(Normal(1,S$Кассы,1))',
    '         TEST G',
  ]);
});

test('explains words and leads to definitions', async ({ page, workbench }) => {
  await workbench.write(`${bank}         SHOW       N$Wait`);
  await press(page, 'F12');
  await expect.poll(() => selected(page)).toBe('Wait');
  await expect(page.locator('.cm-activeLine')).toContainText('ENTER');

  await lines(workbench)
    .nth(5)
    .click({ modifiers: ['ControlOrMeta'], position: { x: 185, y: 10 } });
  await expect(page.locator('.cm-activeLine')).toContainText('STORAGE');

  await coloured(workbench, 'block').getByText('ADVANCE').hover();
  const card = page.locator('.cm-tooltip-hover');
  await expect(card).toContainText('ADVANCE [A],[B]');
  await card.getByRole('button', { name: 'Open in the manual' }).click();
  await expect(page.getByRole('tab', { name: 'Manual' })).toHaveAttribute('aria-selected', 'true');
});

test('lists problems as they are typed, and mends them with a click', async ({ page, workbench }) => {
  await workbench.write(
    bank.replace('ADVANCE    15', 'ADVANSE    15*2').replace('LEAVE      Кассы', 'LEAVE      Касы'),
  );
  await expect(problems(page)).toContainText('ADVANSE is not a block or command');
  await expect(page.locator('.cm-lintRange-error').first()).toHaveText('ADVANSE');
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await workbench.expectAccessible();
  }
  for (const name of ['Change to ADVANCE', 'Change to (15#2)']) {
    await problems(page).getByRole('button', { name }).click();
  }
  await expect(problems(page).getByRole('listitem')).toHaveText([/no STORAGE statement for КАСЫ/]);
  await workbench.editor.getByText('Касы', { exact: true }).hover();
  await page.locator('.cm-tooltip-lint').getByRole('button', { name: 'Change to Кассы' }).click();
  await expect(lines(workbench)).toHaveText(bank.replace('15', '(15#2)').split('\n'));

  // Two tellers cannot serve an arrival every 10 for 30 each, which only the checks notice.
  await expect(problems(page).getByRole('status')).toHaveText('1 warning');
  await press(page, 'ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+z');
  await expect(lines(workbench).nth(4)).toHaveText('ADVANSE    15*2');
  await workbench.write(bank);
  await expect(problems(page).getByRole('status')).toHaveText('No problems found');
});

test('shows the counts of each block, and keeps them with lines that have not changed', async ({ page, workbench }) => {
  await workbench.write(bank);
  await workbench.run();
  // The third leaves at 45. The fourth came at 40, and is still being served.
  const counts = page.locator('.cm-counts .cm-count:visible');
  const titles = () => counts.evaluateAll((all) => all.map((each) => each.getAttribute('title')));
  const title = (entries: number, current: number) => `Entries: ${entries}. In the block now: ${current}`;
  await expect.poll(titles).toEqual([title(4, 0), title(4, 0), title(4, 1), title(3, 0), title(3, 0)]);
  await workbench.expectAccessible();

  await lines(workbench).nth(2).click();
  await press(page, 'End', '0', 'Enter');
  await expect.poll(titles).toEqual([title(4, 0), title(4, 1), title(3, 0), title(3, 0)]);
  const [count, line] = [await counts.nth(1).boundingBox(), await lines(workbench).getByText('ADVANCE').boundingBox()];
  expect(Math.abs((count?.y ?? NaN) - (line?.y ?? NaN))).toBeLessThan(6);
});

test('comments, searches and lines up by keyboard, and lets the keyboard go', async ({ page, workbench }) => {
  await workbench.write(bank);
  await expect(coloured(workbench, 'label')).toHaveText(['Кассы', 'Wait']);
  await page.keyboard.type('St');
  await expect(suggestions(page).getByRole('option', { name: /START/ })).toBeVisible();
  await press(page, 'Tab');
  await page.keyboard.insertText('BUFFER');
  await press(page, 'ControlOrMeta+/');
  expect(await lines(workbench).last().textContent()).toBe('* St       BUFFER');
  await press(page, 'ControlOrMeta+/', 'ControlOrMeta+Home', 'ControlOrMeta+/');
  await expect(lines(workbench).last()).toHaveText('St BUFFER');
  await expect(lines(workbench).first()).toHaveText('A bank 🏦 with a desk');

  await press(page, 'ControlOrMeta+f');
  await page.getByRole('textbox', { name: 'Find' }).pressSequentially('кассы');
  await page.getByRole('textbox', { name: 'Replace with' }).pressSequentially('Desks');
  await workbench.expectAccessible();
  await page.getByRole('button', { name: 'Replace all' }).click();
  await expect(lines(workbench).filter({ hasText: 'Desks' })).toHaveCount(3);

  await workbench.editor.click();
  await press(page, 'Escape', 'Escape', 'Tab');
  await expect(workbench.editor).not.toBeFocused();
});

test('follows a name into an included file, and keeps the history and counts of each file', async ({
  page,
  workbench,
}) => {
  const files = {
    'shop.gps': 'GENERATE 10\nINCLUDE "desk.gps"\nTERMINATE 1\nSTART 2\nSHOW N$Serve',
    'desk.gps': '; The desk\nServe ADVANCE 15',
  };
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Open…', exact: true }).click(),
  ]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })),
  );
  await expect(lines(workbench).last()).toHaveText('SHOW N$Serve');
  await workbench.editor.click();
  await press(page, 'ControlOrMeta+End', 'Enter');
  await page.keyboard.insertText('SHOW W$Serve');
  await press(page, 'ControlOrMeta+Enter');
  await expect(page.locator('.cm-entries:visible')).toHaveText(['3', '2']);

  await press(page, 'F12');
  await expect(page.locator('.cm-activeLine')).toHaveText('Serve ADVANCE 15');
  await expect(page.locator('.cm-count:visible')).toHaveAttribute('title', 'Entries: 3. In the block now: 1');
  await press(page, 'End', 'Home');
  await page.keyboard.insertText('x');
  await problems(page)
    .getByRole('button', { name: /shop.gps/ })
    .first()
    .click();
  await expect(lines(workbench).first()).toHaveText('GENERATE 10');
  await press(page, 'ControlOrMeta+z');
  await expect(workbench.editor).not.toContainText('W$Serve');
});

test('serves a long model, and survives a huge one', async ({ page, workbench }) => {
  const stages = Array.from({ length: 5000 }, (_, stage) => `Stage${stage} ADVANCE 1\n`).join('');
  const paste = async (text: string) => {
    await workbench.editor.click();
    await press(page, 'ControlOrMeta+a');
    await workbench.editor.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
  };
  await paste(`GENERATE 1\n${stages}`);
  await page.keyboard.type('TRANSFER ,Stage499');
  await expect(coloured(workbench, 'block').last()).toHaveText('TRANSFER');
  await press(page, 'F12');
  await expect(page.locator('.cm-activeLine')).toHaveText('Stage499 ADVANCE 1');

  await paste(stages.repeat(40));
  await expect(problems(page)).toContainText('too large to be checked');
  await page.keyboard.type('; still here');
  await expect(lines(workbench).last()).toHaveText('; still here');
  await workbench.write(bank);
  await expect(problems(page).getByRole('status')).toHaveText('No problems found');
});
