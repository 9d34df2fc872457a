// The Train view. When an action acts depends on real time, so the tests read that from the record.
import type { Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { example, expect, nativeProgram, test, type Workbench } from './workbench';

const viewOf = (page: Page) => page.getByRole('tabpanel');
const card = (page: Page, name: string) => viewOf(page).getByRole('group', { name, exact: true });
const button = (page: Page, name: string) => viewOf(page).getByRole('button', { name, exact: true });
const stateOf = (page: Page) => card(page, 'Model time').getByRole('status');
const clockOf = async (page: Page) => Number(await page.getByRole('timer', { name: 'Model time' }).textContent());

async function recordItem(page: Page, name: string) {
  await button(page, 'Record').click();
  return page.getByRole('menuitem', { name });
}

async function replayFile(page: Page, text: string) {
  const item = await recordItem(page, 'Replay from a file');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), item.click()]);
  await chooser.setFiles({ name: 'shift.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function goBack(page: Page, time: string) {
  await page.getByRole('textbox', { name: 'Time to go back to' }).fill(time);
  await button(page, 'Go back').click();
}

/** Without the date, and the machine's own seconds at the end of the CLOCK section's row. */
const comparable = (report: string) =>
  report
    .slice(report.indexOf('START TIME'))
    .replace(/(NEXT-EVENT.*?)( +\S+){2}$/m, '$1')
    .trimEnd();

async function reportOf(workbench: Workbench) {
  await expect(stateOf(workbench.page)).toHaveText('Finished');
  return comparable((await workbench.download(button(workbench.page, 'Download the report'))).bytes.toString());
}

// Ten frames a second. Nothing takes the token out of Slot.
const tank = [
  'PROCEDURE Add() Level = Level+EventArg();',
  'Level EQU 0',
  'Fill  EVENT (Add())',
  'Slot  PLACE 1',
  '      OPERATOR Fill,Slot',
  'Tank  WATCH Level',
  '      GENERATE 100000',
  '      TERMINATE 1',
  '      PACE 60,600',
  '      START 1',
].join('\n');

test('an instructor leads a shift on the pipeline, which is replayed here and by the program', async ({
  workbench,
  page,
}, testInfo) => {
  await workbench.show('Train');
  await expect(viewOf(page)).toContainText('This model has no panel yet');
  await workbench.expectAccessible();
  await button(page, 'Open an example').click();
  await expect(button(page, 'FLUSH')).toBeDisabled();
  await expect(card(page, 'Instruments').getByRole('group')).toContainText([
    /^RESISTANCE/,
    /^MALFUNCTION/,
    /^TEMPERATURE/,
  ]);

  const log = page.getByRole('log', { name: 'Log' });
  const speed = viewOf(page).getByLabel('Speed');
  await button(page, 'Start').click();
  await expect(card(page, 'Model time')).toContainText('Units of time per second: 1');
  await expect.poll(() => clockOf(page)).toBeGreaterThan(1);
  await button(page, 'FLUSH').click();
  await expect(log).toContainText('FLUSH');
  await speed.selectOption('×10');
  await expect(card(page, 'Model time')).toContainText('Units of time per second: 10');
  await expect.poll(() => clockOf(page)).toBeGreaterThan(10);
  await button(page, 'Pause').click();
  await expect(stateOf(page)).toHaveText('Paused');
  await speed.selectOption('×1');

  // Back at 0 the flush is undone, and the pump is sound. What is done in a pause acts at the next frame.
  await goBack(page, '1000');
  await expect(card(page, 'Instructor')).toContainText('Give a time from 0 to');
  await goBack(page, '0');
  await expect(log).not.toContainText('FLUSH');
  await card(page, 'Instructor').getByPlaceholder('Place or event').fill('pump_f');
  await page.getByRole('option', { name: 'PUMP_FAULT', exact: true }).click();
  await button(page, 'Inject').click();
  await expect(card(page, 'Actions')).toContainText('Waiting for the next frame: 1');
  expect(await clockOf(page)).toBe(0);
  await button(page, 'Resume').click();
  await expect(log).toHaveText('1.00 Injected: PUMP_FAULT');

  // The second try keeps the fault, and drops what came after it.
  await expect.poll(() => clockOf(page)).toBeGreaterThan(2);
  await button(page, 'FLUSH').click();
  await expect(log).toContainText('FLUSH');
  await goBack(page, '2');
  await expect(log).toHaveText('1.00 Injected: PUMP_FAULT');
  await expect.poll(() => clockOf(page)).toBe(2);
  await expect(stateOf(page)).toHaveText('Paused');
  await button(page, 'FLUSH').click();
  await button(page, 'Resume').click();
  await expect.poll(() => clockOf(page)).toBeGreaterThan(4);
  await button(page, 'Finish').click();
  const report = await reportOf(workbench);
  await workbench.expectAccessible();

  const record = await workbench.download(await recordItem(page, 'Download the record'));
  expect(record.name).toBe('heat-pipeline-record.txt');
  expect(record.bytes.toString().split('\n')).toEqual([
    '; simrun-record 1',
    expect.stringMatching(/^\d+,FLUSH,0$/),
    '/BACK,0',
    '1,/INJECT,PUMP_FAULT,0',
    expect.stringMatching(/^\d+,FLUSH,0$/),
    '/BACK,2',
    '3,FLUSH,0',
    `${await clockOf(page)},HALT`,
    '',
  ]);
  const [modelFile, recordFile] = [testInfo.outputPath('heat-pipeline.gps'), testInfo.outputPath('record.txt')];
  writeFileSync(modelFile, example('heat-pipeline'));
  writeFileSync(recordFile, record.bytes);
  expect(comparable(execFileSync(nativeProgram, [modelFile, '--input', recordFile], { encoding: 'utf8' }))).toBe(
    report,
  );

  await (await recordItem(page, 'Replay the last session')).click();
  await expect(stateOf(page)).toHaveText('Replaying');
  await expect(button(page, 'FLUSH')).toBeDisabled();
  await viewOf(page).getByLabel('Speed').selectOption('×1000');
  expect(await reportOf(workbench)).toBe(report);
});

test('actions take values, and refusals are logged and not recorded', async ({ workbench, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.write(tank);
  await workbench.show('Train');
  await button(page, 'Start').click();
  await expect.poll(() => clockOf(page)).toBeGreaterThan(0);
  await button(page, 'Pause').click();
  const value = page.getByRole('textbox', { name: 'Value for FILL' });
  for (const text of ['5', 'lots', '2,5']) {
    await value.fill(text);
    await value.press('Enter');
  }
  await button(page, 'SLOT').dblclick();
  await expect(card(page, 'Actions')).toContainText('Waiting for the next frame: 4');
  await button(page, 'Resume').click();
  await expect(card(page, 'TANK')).toContainText('7.500');
  await expect(page.getByRole('list', { name: 'Places' })).toHaveText('SLOT 1');
  await expect(page.getByRole('log', { name: 'Log' })).toHaveText(
    /place SLOT is full.* SLOT.* FILL = 2\.5.* FILL = 5.*Refused: the value `lots` is neither/,
  );
  await workbench.expectAccessible();

  await button(page, 'Finish').click();
  await expect(stateOf(page)).toHaveText('Finished');
  const { bytes } = await workbench.download(await recordItem(page, 'Download the record'));
  expect(bytes.toString()).toMatch(/^; simrun-record 1\n(\d+),FILL,5\n\1,FILL,2\.5\n\1,SLOT,0\n\d+,HALT\n$/);
});

test('a record is replayed from a file, and a bad one is refused', async ({ workbench, page }) => {
  await workbench.write(tank);
  await workbench.show('Train');
  await replayFile(page, '2,Fill,4\n3,Pump\n');
  await expect(viewOf(page)).toContainText('shift.txt:2: PUMP is not an operator input');
  await replayFile(page, '; simrun-record 2\n');
  await expect(viewOf(page)).toContainText('reads records of version 1 only');

  await replayFile(page, '; simrun-record 1\r\n2,Fill,4\r\n3.5,fill,-1\r\n6,HALT\r\n9,Fill,1\r\n');
  // The refused replay also shows "Finished", until this file has been read.
  await expect.poll(() => clockOf(page)).toBe(6);
  await expect(stateOf(page)).toHaveText('Finished');
  await expect(card(page, 'Model time')).toContainText('00:06:00');
  await expect(card(page, 'TANK')).toHaveText(/^TANK3/);
  await expect(page.getByRole('log', { name: 'Log' })).toHaveText('6.00 HALT3.50 FILL = -12.00 FILL = 4');
  await expect(viewOf(page)).toContainText('Not applied: 1');

  // A replay that goes back keeps its whole record.
  await goBack(page, '3');
  await expect(page.getByRole('log', { name: 'Log' })).toHaveText('2.00 FILL = 4');
  await button(page, 'Resume').click();
  await expect(page.getByRole('log', { name: 'Log' })).toHaveText('6.00 HALT3.50 FILL = -12.00 FILL = 4');
});

test('the log leads back to before an action, even after the end', async ({ workbench, page }) => {
  await workbench.write(tank);
  await workbench.show('Train');
  await button(page, 'Start').click();
  await button(page, 'SLOT').click();
  await expect(page.getByRole('list', { name: 'Places' })).toHaveText('SLOT 1');
  await button(page, 'Pause').click();
  await button(page, 'Finish').click();
  await expect(stateOf(page)).toHaveText('Finished');
  await button(page, 'Go back to before SLOT').click();
  await expect(stateOf(page)).toHaveText('Paused');
  await expect(page.getByRole('list', { name: 'Places' })).toHaveText('SLOT 0');
  await expect(button(page, 'Download the report')).toBeHidden();
});

test('it goes on behind another view, and does not make up for a pause or a hidden tab', async ({
  workbench,
  page,
}) => {
  const setHidden = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await workbench.write(tank);
  await workbench.show('Train');
  await button(page, 'Start').click();
  await expect.poll(() => clockOf(page)).toBeGreaterThan(0);

  // A slow machine can only make it fall behind, so this bound holds on any.
  for (const [hold, release] of [
    [() => button(page, 'Pause').click(), () => button(page, 'Resume').click()],
    [() => setHidden(true), () => setHidden(false)],
  ] as const) {
    await hold();
    await page.waitForTimeout(2500);
    const [held, releasedAt] = [await clockOf(page), Date.now()];
    await release();
    await expect.poll(() => clockOf(page)).toBeGreaterThan(held);
    const framesOfLag = 15;
    expect((await clockOf(page)) - held).toBeLessThan((Date.now() - releasedAt) / 100 + framesOfLag);
  }

  await button(page, 'SLOT').click();
  await workbench.show('Results');
  await workbench.show('Train');
  await expect(stateOf(page)).toHaveText('Running');
  await expect(page.getByRole('log', { name: 'Log' })).toContainText('SLOT');
});
