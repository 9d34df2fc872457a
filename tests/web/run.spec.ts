// Run: the button, the settings, typed commands, the results, and comparing two runs.
import type { Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readNumber } from '../../interpreter/apps/web/page/run/typedNumber.ts';
import { expect, nativeProgram, project, test, type Workbench } from './workbench.ts';

const native = (...options: string[]) =>
  execFileSync(nativeProgram, ['barbershop.gps', ...options], { cwd: `${project}/examples`, encoding: 'utf8' });

const table = (page: Page, name: string) => page.getByRole('table', { name, exact: true });
const cells = (page: Page, name: string, row: string | RegExp) =>
  table(page, name).getByRole('row', { name: row }).getByRole('cell');
const outcome = (workbench: Workbench) => workbench.view.getByRole('status');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function downloaded(workbench: Workbench, name: RegExp) {
  await button(workbench.page, 'Download').click();
  return (await workbench.download(workbench.page.getByRole('menuitem', { name }))).bytes.toString();
}

async function type(page: Page, command: string) {
  await page.getByRole('textbox', { name: 'Command' }).fill(command);
  await page.keyboard.press('Enter');
}

// A customer comes every 10 and is served for 4, so every figure can be worked out.
const steady = `Service EQU 4
Spent TABLE M1,2,1,6
 GENERATE 10
 SEIZE Desk
 ADVANCE Service
 RELEASE Desk
 TABULATE Spent
 TERMINATE 1
`;

test('the first run gives the figures of the README, explained, and the files of the command line', async ({
  page,
  workbench,
}) => {
  await workbench.expectAccessible();
  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(outcome(workbench)).toHaveText('Finished at time 480');
  await expect(workbench.view.getByText('has changed')).toBeHidden();
  await expect(cells(page, 'Facilities', 'BARBER')).toHaveText(['BARBER', '0.863', '26', '15.926', '27', '0']);
  await expect(cells(page, 'Queues', 'LINE')).toHaveText(['LINE', '1.441', '3.407', '0.078', '1', '0', '26', '15']);
  await expect(page.getByRole('button', { name: 'Mean length AVE.CONT.' })).toHaveAccessibleDescription(/over time/);
  await button(page, 'Explain the columns: Queues').click();
  await expect(page.getByRole('definition').filter({ hasText: 'left without waiting' })).toBeVisible();
  await page.getByRole('checkbox', { name: 'All columns' }).check();
  await expect(cells(page, 'Facilities', 'BARBER')).toHaveCount(10);

  await expect(table(page, 'Blocks')).toBeHidden();
  await page.getByRole('button', { name: /^Blocks/ }).click();
  await table(page, 'Blocks').getByRole('button', { name: 'BLOCK TYPE' }).click();
  await expect(table(page, 'Blocks').getByRole('row').nth(1)).toContainText('ADVANCE');
  await outcome(workbench).click();
  await workbench.expectAccessible();

  expect(await downloaded(workbench, /CSV/)).toBe(native('--format', 'csv'));
  expect(await downloaded(workbench, /JSON/)).toBe(native('--format', 'json'));
  const undated = (report: string) => report.slice(report.indexOf('START TIME'));
  expect(undated(await downloaded(workbench, /text/))).toBe(undated(native()));

  await workbench.view.getByText('Classic text').click();
  await expect(workbench.view).toContainText('LINE 1 0 26 15 0.078 1.441 3.407 0');
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.expectAccessible();
});

test('a model with no START is given a length and other values, and two runs are compared', async ({
  page,
  workbench,
}) => {
  const header = page.getByRole('banner');
  await workbench.write(steady);
  await workbench.run();
  await expect(outcome(workbench)).toHaveText('Finished at time 14');
  await expect(workbench.view.getByText('This model has no START')).toBeVisible();
  await workbench.view.getByLabel('Run length').selectOption('START count');
  await header.getByLabel('Termination count').fill('1,000');
  await workbench.run();
  await expect(header.getByLabel('Termination count')).toBeFocused();
  await expect(header.getByLabel('Termination count')).toHaveAccessibleDescription(/read in two ways/);
  await header.getByLabel('Termination count').fill('1 000');
  await page.keyboard.press('Enter');
  await expect(outcome(workbench)).toContainText('Finished at time 10004');
  await expect(page.getByRole('img', { name: 'Histogram of SPENT' })).toContainText('1000');
  await button(page, 'Frequencies: SPENT').click();
  await expect(cells(page, 'Classes of tables: SPENT', /1000/)).toHaveText(['3.000', '4.000', '1000', '100.000']);
  await button(page, 'Name this run').click();
  await page.getByLabel('Name of the run').fill('Quick');
  await page.keyboard.press('Enter');

  await button(page, 'Settings').click();
  await button(page, 'Add a value').click();
  await page.getByLabel('Name 1').first().click();
  await page.getByRole('option', { name: 'Service' }).click();
  await page.getByLabel('Value 1').fill('7,5');
  await workbench.expectAccessible();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(outcome(workbench)).toContainText('Finished at time 10007.5');
  await expect(outcome(workbench)).toContainText('Service=7.5');

  await button(page, 'Compare').click();
  await expect(cells(page, 'What was different', 'Other values')).toContainText(['As in the model', 'Service=7.5']);
  await expect(table(page, 'Facilities').getByRole('columnheader', { name: 'Quick' })).toBeVisible();
  await expect(cells(page, 'Facilities', 'Mean time')).toContainText(['4.000', '7.500', '+3.500', '+87.5%']);
  await page.getByRole('checkbox', { name: 'Only what differs' }).check();
  await expect(cells(page, 'Facilities', 'Entries')).toHaveCount(0);
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.expectAccessible();

  await workbench.write(steady.replace('GENERATE 10', 'GENERATE 20'));
  await button(page, 'End the comparison').click();
  await expect(workbench.view.getByText('text has changed since this run')).toBeVisible();
  await header.getByLabel('Run length').selectOption('Until time');
  await header.getByLabel('End time').fill('99,5');
  await button(page, 'Run again').click();
  await expect(outcome(workbench)).toContainText('Finished at time 99.5');
  await button(page, 'Compare').click();
  await expect(page.getByRole('group', { name: 'What was different' })).toContainText(/GENERATE 10.*GENERATE 20/);
});

test('the settings are those of the command line, and can be reset', async ({ page, workbench }) => {
  await button(page, 'Settings').click();
  await page.getByRole('switch', { name: 'Six decimals' }).check();
  await page.getByRole('switch', { name: 'Hide the events chains' }).check();
  await page.getByRole('textbox', { name: 'Seed' }).fill('seven');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('Type a number');
  await page.getByRole('textbox', { name: 'Seed' }).fill('7');
  await page.getByRole('textbox', { name: 'Warm-up' }).fill('60,5');
  await page.getByRole('textbox', { name: 'Stream of ADVANCE' }).fill('3');
  await page.getByRole('combobox', { name: 'Generator' }).selectOption('xoshiro');
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.expectAccessible();
  await button(page, 'Done').click();
  await workbench.run();
  await expect(cells(page, 'Facilities', 'BARBER').nth(1)).toHaveText(/^[01]\.\d{6}$/);
  const options = '--format json --hide cec,fec --seed 7 --warmup 60.5 --advance-stream 3 --rng xoshiro';
  expect(await downloaded(workbench, /JSON/)).toBe(native(...options.split(' ')));

  await button(page, 'Settings (Changed: 6)').click();
  await button(page, 'Reset: Seed').click();
  await expect(page.getByRole('textbox', { name: 'Seed' })).toHaveValue('');
  await button(page, 'Reset all').click();
  await page.getByRole('textbox', { name: 'Warm-up' }).fill('500');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(workbench.view.getByText(/the run ended at .*warm-up/)).toBeVisible();

  await button(page, 'Settings (Changed: 1)').click();
  await button(page, 'Add a value').click();
  await page.getByLabel('Name 1').first().fill('Nothing');
  await page.getByLabel('Value 1').fill('1');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(outcome(workbench)).toContainText(/cannot be run like this.*Nothing/i);
});

test('typed commands are echoed and answered, and remembered after a reload', async ({ page, workbench }) => {
  const log = workbench.view.getByRole('log');
  await workbench.write(`${steady} START 2\n`);
  await workbench.run();
  await expect(outcome(workbench)).toHaveText('Finished at time 24');
  await type(page, 'SHOW FC$Desk#21');
  await expect(log).toContainText(/SHOW FC\$Desk#21\s*42/);
  await type(page, 'STRAT 3');
  await expect(log.getByRole('img', { name: 'Error' })).toBeVisible();
  await type(page, 'START 3');
  await expect(cells(page, 'Facilities', 'DESK').nth(2)).toHaveText('5');
  await page.getByRole('combobox', { name: 'Report', exact: true }).selectOption('Report 1: time 0 to 24');
  await expect(cells(page, 'Facilities', 'DESK').nth(2)).toHaveText('2');

  await workbench.show('Manual');
  await type(page, 'SHOW "<b>"');
  await expect(page.getByRole('log')).toContainText(/SHOW "<b>".*<b>/);
  await workbench.expectAccessible();

  await page.reload();
  const line = page.getByRole('textbox', { name: 'Command' });
  await line.fill('half typed');
  for (const [key, text] of [
    ['ArrowUp', 'SHOW "<b>"'],
    ['ArrowUp', 'START 3'],
    ['ArrowDown', 'SHOW "<b>"'],
    ['ArrowDown', 'half typed'],
  ] as const) {
    await line.press(key);
    await expect(line).toHaveValue(text);
  }
});

test('a typed START takes the place of the implied one, as GPSS World would have run none', async ({
  page,
  workbench,
}) => {
  await workbench.write(steady);
  await workbench.run();
  await expect(outcome(workbench)).toHaveText('Finished at time 14');
  await type(page, 'Service EQU 6');
  await expect(workbench.view.getByRole('log')).toContainText('Service EQU 6');
  await type(page, 'START 3');
  await expect(outcome(workbench)).toHaveText('Finished at time 36');
  await expect(cells(page, 'Facilities', 'DESK')).toContainText(['DESK', '0.500']);
  await expect(workbench.view.getByText('This model has no START')).toBeHidden();
  await type(page, 'START 1');
  await expect(outcome(workbench)).toHaveText('Finished at time 46');
});

test('each ending is told, and a file that the model wrote can be had', async ({ page, workbench }) => {
  await workbench.write(' GENERATE 1\n SEIZ Desk\n TERMINATE 1\n START 1\n');
  await workbench.run();
  await expect(outcome(workbench)).toHaveText('The model has errors, so it was not run');
  await workbench.view.getByRole('button', { name: 'line 2' }).first().click();
  await expect(workbench.editor).toBeFocused();

  await workbench.write(' GENERATE 5\n RELEASE Desk\n TERMINATE 1\n START 1\n');
  await workbench.run();
  await expect(outcome(workbench)).toContainText('Stopped by an error at time 5');
  await workbench.expectAccessible();

  await workbench.write(' GENERATE 1\n TERMINATE 1\n START 1000000000000\n');
  await workbench.run();
  await expect(page.getByRole('progressbar', { name: 'Progress' })).toBeVisible();
  await expect(page.getByRole('banner')).toContainText(/Clock [1-9]/);
  await page.getByRole('banner').getByRole('button', { name: 'Stop' }).click();
  await expect(outcome(workbench)).toContainText('You stopped the run');
  await expect(cells(page, 'Blocks', 'GENERATE').nth(3)).toHaveText(/^[1-9]\d*$/);

  // The stream is opened once and never closed, and must still be open for a typed START.
  await workbench.write(
    ' GENERATE ,,,1\n OPEN ("times.txt")\nAgain ADVANCE 3\n WRITE "line"\n SPLIT 1,Again\n TERMINATE 1\n START 1\n',
  );
  await workbench.run();
  await expect(workbench.view.getByText('6 bytes')).toBeVisible();
  await type(page, 'START 1');
  await expect(workbench.view.getByText('12 bytes')).toBeVisible();
  const file = await workbench.download(button(page, 'Download: times.txt'));
  expect([file.name, file.bytes.toString()]).toEqual(['times.txt', 'line\r\nline\r\n']);
});

test('of a flood, the beginning and the end are kept, and the rest is counted', async ({ page, workbench }) => {
  const leftOut = async (what: string) => {
    const notice = await workbench.view.getByText('The first and the last are kept').innerText();
    return Number(new RegExp(`([\\d,]+) ${what} are left out`).exec(notice)?.[1]?.replaceAll(',', ''));
  };
  await workbench.write(`EXPERIMENT Flood() BEGIN
  TEMPORARY Turn;
  Turn = 1;
  WHILE (Turn <= 12000) DO BEGIN
    DoCommand(Catenate("SHOW ", Turn));
    IF (Turn <= 300) THEN DoCommand("START 1");
    IF (Turn <= 300) THEN DoCommand("REPORT");
    Turn = Turn + 1;
  END;
END;
 GENERATE 1
 TERMINATE 1
 CONDUCT Flood()
`);
  await workbench.run();
  await expect(outcome(workbench)).toHaveText('Finished at time 300');
  const kept = JSON.parse(await downloaded(workbench, /JSON/)) as {
    printed: string[];
    reports: { end_time: number }[];
  };
  expect(kept.printed.length + (await leftOut('printed lines'))).toBe(12000);
  expect(kept.reports.length + (await leftOut('reports'))).toBe(600);
  expect([kept.printed[0], kept.printed.at(-1)].map(Number)).toEqual([1, 12000]);
  expect([kept.reports[0]?.end_time, kept.reports.at(-1)?.end_time]).toEqual([1, 300]);
  await expect(page.getByRole('combobox', { name: 'Report', exact: true }).getByRole('option')).toHaveCount(
    kept.reports.length,
  );

  await workbench.write(' GENERATE 1\n SAVEVALUE AC1,1\n TERMINATE 1\n START 100000\n');
  await workbench.run();
  await expect(workbench.view.getByText('90,000 rows are left out')).toBeVisible();
});

test('a typed number is read as it was meant, or refused', () => {
  const read = ['1 000', '12\u00a0345,5', '0,125', '1.500', '1e-6', ' -2 ', ',5'].map((text) => readNumber(text));
  expect(read).toEqual([1000, 12345.5, 0.125, 1.5, 1e-6, -2, 0.5]);
  for (const text of ['', '1 5', '1,000.5', '1,000,000', '0x10', 'Infinity', '5 min']) {
    expect(readNumber(text), text).toBe('notNumber');
  }
  expect([readNumber('1,000'), readNumber('1.000', { isWhole: true })]).toEqual(['ambiguous', 'ambiguous']);
  expect(['2,5', '0', '1e16'].map((text) => readNumber(text, { isWhole: true, least: 1 }))).toEqual([
    'notWhole',
    'tooSmall',
    'tooLarge',
  ]);
});
