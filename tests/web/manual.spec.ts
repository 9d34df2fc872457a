// The manual: its pages and links, search, and the examples.
import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, project, test } from './workbench';

const link = (page: Page, name: string | RegExp) => page.getByRole('tabpanel').getByRole('link', { name }).first();
const button = (page: Page, name: string) => page.getByRole('tabpanel').getByRole('button', { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole('tabpanel').getByRole('heading', { name, exact: true });
const searchBox = (page: Page) => page.getByRole('combobox', { name: 'Search the manual' });
const hits = (page: Page) => page.getByRole('listbox', { name: 'Search results' }).getByRole('option');

test('every page is inside, and every link leads somewhere', async ({ page, workbench }) => {
  test.slow();
  await workbench.show('Manual');
  const attributes = (name: string) =>
    workbench.view
      .locator(`[${name}]`)
      .evaluateAll((all, key) => all.map((each) => each.getAttribute(key) ?? ''), name);
  const listed = (await attributes('data-address')).filter((address) => address.endsWith('.md'));
  const forBuilders = ['architecture.md', 'CHANGELOG.md', 'library.md', 'performance.md'];
  const written = readdirSync(`${project}/docs`, { recursive: true, encoding: 'utf8' });
  expect(listed.toSorted()).toEqual(
    written.filter((name) => name.endsWith('.md') && !forBuilders.includes(name)).sort(),
  );

  const places = new Set<string>();
  const links = new Set<string>();
  async function read(name: string) {
    places.add(name);
    (await attributes('data-anchor')).forEach((anchor) => places.add(`${name}#${anchor}`));
    (await attributes('data-address')).forEach((address) => links.add(address));
  }
  await link(page, 'All examples').click();
  await read('examples');
  await button(page, 'Contents').click();
  await workbench.view.getByRole('listitem').getByRole('link').first().click();
  for (const name of listed) {
    const markdown = readFileSync(`${project}/docs/${name}`, 'utf8');
    await expect(page.locator('article h2')).toHaveText(/^# (.*)/.exec(markdown)?.[1] ?? '');
    expect(await page.locator('article button').count(), name).toBe(markdown.match(/^ *```gps/gm)?.length ?? 0);
    await read(name);
    if (name !== listed.at(-1)) {
      await page.locator('a', { hasText: 'Next page' }).press('Enter');
    }
  }
  expect([...links]).toEqual(expect.arrayContaining(['differences.md#distributions', 'examples#tank.gps']));
  expect([...links].filter((address) => !places.has(address))).toEqual([]);
});

test('the licences of the module and of the page are inside', async ({ page, workbench }) => {
  await workbench.show('Manual');
  const { bytes } = await workbench.download(button(page, 'Licences of the libraries'));
  for (const words of ['Boost Software License', 'musl', 'SIL OPEN FONT LICENSE', 'react-dom', 'Graphviz']) {
    expect(String(bytes)).toContain(words);
  }
});

test('back and forward return to where the reader was', async ({ page, workbench }) => {
  await workbench.show('Manual');
  await workbench.expectAccessible();
  await link(page, 'Facilities').click();
  await link(page, 'F, FI, FV').click();
  await expect(heading(page, 'Facilities')).toBeInViewport();
  await expect(heading(page, 'System numerical attributes')).not.toBeInViewport();

  await button(page, 'On this page').click();
  await page.getByRole('menuitem', { name: 'Naming the entity' }).click();
  await expect(heading(page, 'Naming the entity')).toBeInViewport();
  await workbench.view.locator('article').hover({ position: { x: 20, y: 300 } });
  await page.mouse.wheel(0, 100_000);
  await expect(link(page, 'Next page')).toBeInViewport();

  await button(page, 'Back').click();
  await expect(heading(page, 'Facilities')).toBeInViewport();
  await button(page, 'Forward').click();
  await expect(link(page, 'Next page')).toBeInViewport();
  await expect(button(page, 'Forward')).toBeDisabled();
  await workbench.show('Results');
  await workbench.show('Manual');
  await expect(link(page, 'Next page')).toBeInViewport();
  await workbench.expectAccessible();
});

test('search finds words, beginnings, misspellings and the terms of other languages', async ({ page, workbench }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.show('Manual');
  const firstHits = {
    seize: /^SEIZE/,
    endcomponent: /^ENDCOMPONENT/,
    Close: /^Close Library/,
    CLOSE: /^CLOSE Data streams/,
    'многоканальное устройство': /^Storages/,
    tabul: /^TABULATE/,
    exponental: /^Exponential/,
    очередь: /^Queues and tables/,
    устройства: /^Facilities/,
    отчет: /^The report/,
    равномерное: /^Uniform/,
    черга: /^Queues and tables/,
    'пам’ять': /^Storages/,
    cola: /^Queues and tables/,
    almacén: /^Storages/,
    gasolinera: /^Filling station/,
  };
  for (const [query, hit] of Object.entries(firstHits)) {
    await searchBox(page).fill(query);
    await expect(hits(page).first(), query).toHaveText(hit);
  }
  await searchBox(page).fill('<(*\\ zzzzqqqq');
  await expect(page.getByText('Nothing found')).toBeVisible();

  await searchBox(page).fill('QT$Line');
  await workbench.expectAccessible();
  await searchBox(page).press('Enter');
  await expect(page.getByRole('row', { name: /^QT Average time/ })).toBeInViewport();
  await expect(hits(page)).toHaveCount(0);
  await workbench.expectAccessible();

  await searchBox(page).fill('OPEN');
  await searchBox(page).press('ArrowDown');
  await searchBox(page).press('Enter');
  await expect(page.getByRole('row', { name: /^Open\(/ })).toBeFocused();
});

test('examples and the models of the pages open in the editor', async ({ page, workbench }) => {
  const sidebar = page.getByRole('navigation').first();
  await sidebar.getByRole('button', { name: 'Examples' }).click();
  const names = readdirSync(`${project}/examples`).filter((name) => name.endsWith('.gps'));
  const card = (name: string) => workbench.view.getByRole('button', { name });
  await expect(card('.gps')).toHaveCount(names.length);
  await workbench.expectAccessible();

  await card('bank.gps').click();
  await expect(workbench.editor).toContainText('three tellers');
  await card('barbershop.gps').click();
  await expect(workbench.editor).toContainText('one barber');
  await card('bank.gps').click();
  await expect(workbench.editor).toContainText('three tellers');
  await expect(sidebar.getByRole('listitem')).toHaveCount(2);
  await workbench.write('; my own bank');
  await card('bank.gps').click();
  await expect(workbench.editor).toContainText('three tellers');
  await expect(sidebar.getByRole('listitem')).toHaveCount(3);

  await button(page, 'Contents').click();
  await link(page, 'Facilities').click();
  await expect(page.locator('article [data-role="block"]').first()).toHaveText('GENERATE');
  await button(page, 'Open as a model').first().click();
  await expect(workbench.editor).toContainText('three customers at once');
  await expect(page).toHaveTitle(/^seize\.gps/);
});

test.describe('in Russian', () => {
  test.use({ locale: 'ru' });

  test('the contents are translated, and say that the pages are not', async ({ page, workbench }) => {
    await page.getByRole('tab').last().click();
    await expect(workbench.view).toContainText('написаны по-английски');
    await expect(workbench.view.getByRole('button', { name: 'Парикмахерская' })).toBeVisible();
    await link(page, 'Как устроен симулятор').click();
    await expect(page.getByRole('article')).toHaveAttribute('lang', 'en');
    await expect(page.getByRole('img', { name: 'At time 20' })).toHaveJSProperty('naturalWidth', 820);
  });
});
