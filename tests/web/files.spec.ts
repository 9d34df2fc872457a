// Opening, saving, keeping and sharing models.
import type { Locator, Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, pageAddress, test, Workbench } from './workbench.ts';

type Contents = Record<string, string | Buffer>;

const bytes = (text: string) => Buffer.from(text, 'latin1');
const shop = (comment: string) => `; ${comment}\n GENERATE 10\n TERMINATE 1\n START 1\n`;

// GPSS World's container: a number that tells the kind of file, its settings, and an RTF document.
const container = (head: string, page: number, body: string) =>
  bytes(`${head}${'\0'.repeat(3256)}{\\rtf1\\ansi\\ansicpg${page} ${body}}\r\n\0`);
const worldModel = (page: number, comment: string) =>
  container('\xD3\x07', page, `; ${comment}\\par GENERATE 10\\par TERMINATE 1\\par`);

const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Models and files' });
const rows = (page: Page) => sidebar(page).getByRole('list').first().locator('button[aria-current] > span');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const choose = (page: Page, name: string) => sidebar(page).getByRole('button', { name, exact: true }).click();

async function act(page: Page, file: string, action: string) {
  await button(page, `Actions for ${file}`).click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

async function openFiles(page: Page, contents: Contents) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open…').click()]);
  await chooser.setFiles(
    Object.entries(contents).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
  );
}

function onDisk(contents: Contents) {
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(dirname(test.info().outputPath(name)), { recursive: true });
    writeFileSync(test.info().outputPath(name), content);
  }
}

async function dropOn(target: Locator, ...names: string[]) {
  const page = target.page();
  const { x, y } = (await target.boundingBox()) ?? { x: 0, y: 0 };
  const data = { items: [], files: names.map((name) => test.info().outputPath(name)), dragOperationsMask: 1 };
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', { type, x: x + 40, y: y + 10, data });
  }
}

async function saved(workbench: Workbench) {
  const file = await workbench.download(
    workbench.page.getByRole('group', { name: 'File', exact: true }).getByLabel('Save'),
  );
  return { ...file, text: file.bytes.toString() };
}

async function expectAccessibleInBothThemes(workbench: Workbench) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await workbench.page.emulateMedia({ colorScheme });
    await expect(workbench.page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await workbench.expectAccessible();
  }
}

async function secondTab(page: Page, prepare?: () => void) {
  const tab = new Workbench(await page.context().newPage());
  await tab.page.addInitScript(prepare ?? '');
  await tab.open();
  return tab;
}

/** Puts records into the database as another release would, and gives all that is then there. */
const withRecords = (page: Page, records: Record<string, unknown>) =>
  page.evaluate(async (added) => {
    const result = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('simrun'));
    const store = database.transaction('models', 'readwrite').objectStore('models');
    Object.entries(added).forEach(([key, record]) => store.put(record, key));
    const all = await result<unknown[]>(store.getAll());
    database.close();
    return all;
  }, records);

test('files that are dropped together become models, which are saved as text or zip', async ({ page, workbench }) => {
  onDisk({
    'lab/bank.txt': ` INCLUDE "Parts\\DESK.gps"\n GENERATE 10\n OPEN ("in.txt")\n OPEN ("later.txt"),2\n TERMINATE 1\n`,
    'lab/parts/desk.gps': 'Desk STORAGE 2\n',
    'lab/in.txt': '1\r\n2\r\n',
    'lab/shop.gps': worldModel(1251, "\\'cc\\'e0\\'e3\\'e0\\'e7\\'e8\\'ed"),
    'lab/shop.1.1.gpr': container('\x43\x1F', 1252, 'GPSS World Simulation Report - shop.1.1\\par'),
    'lab/.DS_Store': '\0\0\0',
    'later.txt': '7\n',
    'new/in.txt': '3\n',
  });
  await expect(rows(page)).toHaveText(['barbershop.gps']);
  await dropOn(workbench.editor, 'lab');
  await expect(rows(page)).toHaveCount(6);
  expect((await rows(page).allInnerTexts()).slice(2, 4).sort()).toEqual(['in.txt', 'parts/desk.gps']);
  await expectAccessibleInBothThemes(workbench);

  await choose(page, 'shop.gps');
  await workbench.editor.click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('ControlOrMeta+S')]);
  expect(download.suggestedFilename()).toBe('shop.gps');
  expect((await saved(workbench)).text).toBe('; Магазин\nGENERATE 10\nTERMINATE 1\n');

  await choose(page, 'shop.1.1.gpr');
  await expect(workbench.editor).toContainText('Simulation Report');
  await expect(page.getByText('This is a report. You can read it')).toBeVisible();
  expect((await saved(workbench)).name).toBe('shop.1.1.txt');
  await expect(page.getByRole('banner').getByRole('button', { name: 'Run', exact: true })).toBeDisabled();
  await workbench.show('Study');
  await expect(workbench.view).toContainText('This file is not a model');
  await workbench.show('Results');

  // A lone data file joins the current model, and replaces nothing unasked.
  await choose(page, 'bank.txt');
  await dropOn(workbench.editor, 'later.txt');
  await expect(workbench.editor).toHaveText('7');
  await dropOn(workbench.editor, 'new/in.txt');
  await page.getByRole('dialog', { name: 'Replace in.txt?' }).getByRole('button', { name: 'Keep both' }).click();
  await expect(workbench.editor).toHaveText('3');

  const zip = await saved(workbench);
  onDisk({ [zip.name]: zip.bytes });
  const listing = execFileSync('cmake', ['-E', 'tar', 'tf', test.info().outputPath('bank.zip')], { encoding: 'utf8' });
  const names = ['bank.txt', 'in (2).txt', 'in.txt', 'later.txt', 'parts/desk.gps'];
  expect(listing.trim().split('\n').sort()).toEqual(names);

  await act(page, 'bank.txt', 'Close');
  await button(page, 'Close without saving').click();
  await expect(rows(page)).toHaveText(['barbershop.gps', 'shop.gps', 'shop.1.1.gpr']);
  await dropOn(workbench.editor, 'bank.zip');
  await expect(workbench.editor).toContainText('INCLUDE');
  expect((await rows(page).allInnerTexts()).slice(3).sort()).toEqual(names);
});

test('models and files are renamed, copied and closed, and what cannot be opened is named', async ({
  page,
  workbench,
}) => {
  await openFiles(page, { 'a.gps': shop('as on disk') });
  await expect(workbench.editor).toContainText('as on disk');
  await workbench.write(shop('edited'));
  await openFiles(page, { 'a.gps': shop('as on disk') });
  await expect(rows(page)).toHaveText(['barbershop.gps', 'a.gps', 'a (2).gps']);

  await act(page, 'a (2).gps', 'Rename');
  await page.getByLabel('File name').fill('A.GPS');
  await expect(page.getByText('This name is taken.')).toBeVisible();
  await page.getByLabel('File name').fill('../b');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Rename' })).toBeDisabled();
  await page.getByLabel('File name').fill('b');
  await page.keyboard.press('Enter');
  await act(page, 'b.gps', 'New file for INCLUDE');
  await button(page, 'Create').click();
  await act(page, 'part.gps', 'Make it the file that is run');
  await expect(rows(page)).toHaveText(['barbershop.gps', 'a.gps', 'part.gps', 'b.gps']);
  await act(page, 'b.gps', 'Remove');
  expect((await workbench.download(button(page, 'Save and remove'))).bytes.toString()).toBe(shop('as on disk'));
  await act(page, 'part.gps', 'Close');
  await act(page, 'a.gps', 'Duplicate');
  await expect(rows(page)).toHaveText(['barbershop.gps', 'a.gps', 'a (2).gps']);
  await expect(workbench.editor).toContainText('edited');
  await act(page, 'a (2).gps', 'Close');
  await button(page, 'Close without saving').click();
  await expect(rows(page)).toHaveCount(2);
  await page
    .getByRole('alert')
    .filter({ hasText: 'a (2).gps is closed' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect(rows(page)).toHaveText(['barbershop.gps', 'a.gps', 'a (2).gps']);
  await button(page, 'Actions for a.gps').click();
  await workbench.expectAccessible();
  await page.keyboard.press('Escape');

  await openFiles(page, {
    'junk.gps': Buffer.from(Array.from({ length: 999 }, (_, index) => 1 + ((index * 37) % 255))),
    'lab.docx': 'PK\x03\x04',
    'lab.1.sim': '\0\0',
    'cut.zip': 'PK\x03\x04',
    'huge.txt': Buffer.alloc(10 * 1024 * 1024 + 1, '1\n'),
    '-o': shop('<b>dash</b>'),
  });
  const dialog = page.getByRole('dialog', { name: 'Some files were not opened' });
  for (const text of [
    'junk.gpsThis cannot be read as text',
    'lab.docxThis is a document.',
    'lab.1.simThis is a simulation',
    'cut.zipThis zip archive is damaged',
    'huge.txtToo large: the limit for one file is 10 MB.',
  ]) {
    await expect(dialog).toContainText(text);
  }
  await workbench.expectAccessible();
  await button(page, 'OK').click();
  await expect(rows(page).last()).toHaveText('_-o');
  await expect(workbench.editor).toContainText('<b>dash</b>');
  await workbench.run();
  await expect(workbench.view.getByRole('cell', { name: 'GENERATE' })).toBeVisible();
});

test('a wrong encoding is mended after edits and a reload', async ({ page, workbench }) => {
  // "Банк" and "касса" in Windows-1251. An English browser's first guess is Windows-1252.
  await openFiles(page, { 'bank.gps': bytes('; \xC1\xE0\xED\xEA\n GENERATE 10\n TERMINATE 1 ; \xEA\xE0\xF1\xF1\xE0') });
  await expect(page.getByText('bank.gps was read as Windows-1252')).toBeVisible();
  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(' и café\n START 5');
  await page.reload();

  await button(page, 'Choose encoding').click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('Áàíê');
  await page.getByRole('radio', { name: 'Windows-1251' }).check();
  await expect(preview).toContainText('Банк');
  await expectAccessibleInBothThemes(workbench);
  await button(page, 'Apply').click();
  await expect(page.getByText('was read as')).toBeHidden();
  expect((await saved(workbench)).text).toBe('; Банк\n GENERATE 10\n TERMINATE 1 ; касса и café\n START 5');

  // On an English Windows, GPSS World declares the wrong code page.
  await openFiles(page, { 'world.gps': worldModel(1252, "\\'c1\\'e0\\'ed\\'ea") });
  await button(page, 'Encoding').click();
  await page.getByRole('radio', { name: 'Windows-1251' }).check();
  await button(page, 'Apply').click();
  await expect(workbench.editor).toContainText('; БанкGENERATE');

  const letters = {
    1250: ["\\'b3", 'ł'],
    1253: ["\\'e1", 'α'],
    866: ["\\'9f", 'Я'],
    936: ["\\'d6\\'d0", '中'],
  } as const;
  for (const [codePage, [rtf, letter]] of Object.entries(letters)) {
    await openFiles(page, { [`${codePage}.gps`]: worldModel(Number(codePage), rtf) });
    await expect(workbench.editor).toContainText(`; ${letter}`);
  }

  await page.getByRole('button', { name: 'Language' }).click();
  await page.getByRole('menuitem', { name: 'Русский' }).click();
  onDisk({ 'guessed.gps': bytes(shop('\xC1\xE0\xED\xEA')) });
  await dropOn(page.getByRole('banner'), 'guessed.gps');
  await expect(page.getByRole('status').filter({ hasText: 'Windows-1251' })).toContainText('; Банк');
});

test('tabs stay in step, and both sides of a conflict are kept', async ({ page, workbench }) => {
  const second = await secondTab(page);
  await workbench.write(shop('first'));
  await expect(second.editor).toContainText('; first');
  // A breakpoint moves with its line. Only the tab that types may store that, or the two would be in conflict.
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('F9');
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type(';\n;\n;\n; last\n');
  await expect(second.editor).toContainText('; last');
  await choose(second.page, 'New model');
  await second.write(shop('second'));
  await choose(page, 'model.gps');
  await expect(workbench.editor).toContainText('; second');
  // As in a crash, it has no time to do anything.
  await second.page.close({ runBeforeUnload: false });

  const frozen = await secondTab(page, () => {
    Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set: () => undefined });
    for (const type of ['focus', 'visibilitychange']) {
      addEventListener(type, (event) => event.target instanceof Element || event.stopImmediatePropagation(), true);
    }
  });
  await expect(frozen.editor).toContainText('; second');
  await workbench.write(shop('mine'));
  await expect.poll(async () => JSON.stringify(await withRecords(page, {}))).toContain('; mine');
  await frozen.write(shop('theirs'));
  await expect(page.getByRole('alert')).toContainText('Both versions are kept; the second is model (2).gps');
  await frozen.page.close();

  await page.reload();
  await expect(rows(page)).toHaveText(['barbershop.gps', 'model.gps', 'model (2).gps']);
  await expect(workbench.editor).toContainText('mine');
  await choose(page, 'model (2).gps');
  await expect(workbench.editor).toContainText('theirs');
});

// Never change these data. Users hold their like, and every release must open them.
test('what format 1 stored or linked to opens, and other records are left alone', async ({ page, workbench }) => {
  const newer = { format: 1000, id: '0', pages: ['from the future'] };
  const damaged = { format: 1, id: '5', files: 'GENERATE 7' };
  const original = { bytes: new Uint8Array([0x3b, 0xdf]), encoding: 'CP1251', isGuessed: false };
  const files = [
    { name: 'old.gps', text: ';Я', original },
    { name: 'in.txt', text: '1\n', kind: 'data' },
  ];
  const kept = { unknownPart: { size: 3 } };
  await withRecords(page, {
    '1798000000001-b': { format: 1, id: '1798000000000-a', files, kept },
    newer,
    damaged,
  });
  await page.reload();
  await choose(page, 'old.gps');
  await expect(rows(page)).toHaveText(['barbershop.gps', 'old.gps', 'in.txt']);
  await expect(button(page, 'Encoding: Windows-1251')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveText([/newer simrun: 1\./, /damaged: 1\./]);
  await expectAccessibleInBothThemes(workbench);
  await workbench.write('; new');
  const edited = { format: 1, id: '1798000000000-a', files: [{ ...files[0], text: '; new' }, files[1]], kept };
  await expect.poll(() => withRecords(page, {})).toEqual([expect.anything(), edited, damaged, newer]);
  const rescued = await workbench.download(button(page, 'Download').last());
  expect(rescued.bytes.toString()).toContain('GENERATE 7');

  await page.goto(
    `${pageAddress}#model=1.eJyrVkrLzEktVrKKrlbKS8xNVbJSysnMy05N0UsvKFbSUSpJrSgBilkrXJh_seHCjgubLmy92BSTp1SrA1efmadXAlQEV2sIlNZRys7MSwFyUhJLEpVqY4H81AKgZLVSUWkeiEosDs8vygGqKCkqTa2trQUAURMxCQ`,
  );
  await expect(rows(page)).toHaveText(['barbershop.gps', 'old.gps', 'linked.gps', 'in.txt']);
  await expect(workbench.editor).toContainText('; Привет');
  await expect.poll(async () => JSON.stringify(await withRecords(page, {}))).toContain('"run":{"asWorld":true}');
});

test('the user is told when work cannot be kept, and is warned before it is lost', async ({ page, workbench }) => {
  const room = await page.evaluateHandle(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put') ?? {};
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
    return { make: () => void Object.defineProperty(IDBObjectStore.prototype, 'put', put) };
  });
  await workbench.write(shop('no room'));
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await workbench.expectAccessible();
  expect((await workbench.download(button(page, 'Save all models'))).name).toBe('models.zip');
  await room.evaluate(({ make }) => make());
  await workbench.write(shop('room again'));
  await expect(page.getByRole('alert')).toBeHidden();
  await page.reload();
  await expect(rows(page)).toHaveText(['barbershop.gps']);
  await expect(workbench.editor).toContainText('room again');

  const blocked = await secondTab(page, () => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('', 'SecurityError');
        },
      });
    }
  });
  await blocked.write(shop('nowhere'));
  await expect(blocked.page.getByRole('alert')).toContainText('does not let simrun keep your work');
  const [warning] = await Promise.all([
    blocked.page.waitForEvent('dialog'),
    blocked.page.close({ runBeforeUnload: true }),
  ]);
  expect(warning.type()).toBe('beforeunload');
  await warning.accept();
});

test('a link carries a model, and a bad link does no harm', async ({ page, workbench }) => {
  await workbench.write(shop('shared'));
  await button(page, 'Copy link').click();
  await expect(page.getByRole('dialog')).toContainText('works only on this computer');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await workbench.expectAccessible();
  await page.keyboard.press('Escape');
  await workbench.write(shop('edited since'));

  const other = new Workbench(await page.context().newPage());
  await other.open(link);
  await expect(other.editor).toContainText('; shared');
  await expect(other.page).toHaveURL(pageAddress);
  await other.write(shop('edited there'));
  await other.page.reload();
  await expect(other.editor).toContainText('edited there');
  await expect(rows(other.page)).toHaveText(['barbershop.gps', 'barbershop (2).gps']);
  await other.page.close();
  await expect(workbench.editor).toContainText('edited since');

  const linkOf = (json: string) => `${pageAddress}#model=1.${deflateSync(json).toString('base64url')}`;
  for (const [bad, message] of [
    [link.slice(0, -5), 'cut short or damaged'],
    [linkOf('{"files":[],"kept":{}}'), 'cut short or damaged'],
    [linkOf(' '.repeat(40_000_000)), 'more than the limit of 10 MB'],
    [link.replace('=1.', '=2.'), 'made by a newer simrun'],
  ] as const) {
    await page.goto(bad);
    await expect(page.getByRole('dialog')).toContainText(message);
    await button(page, 'OK').click();
    await expect(page).toHaveURL(pageAddress);
  }

  // One that leads to someone else's disk can be pasted.
  const files = ['--help', '../../x.txt', '<img src=x>'].map((name) => ({ name, text: shop('<script>') }));
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Open a link' }).click();
  const foreign = linkOf(JSON.stringify({ files, kept: {} })).replace(pageAddress, 'file:///C:/simrun.html');
  await page.getByRole('textbox', { name: 'Link' }).fill(foreign);
  await page.keyboard.press('Enter');
  await expect(rows(page)).toHaveText(['barbershop.gps', 'barbershop (2).gps', '_--help', 'x.txt', '_img src=x_']);
  await expect(workbench.editor).toContainText('<script>');
});
