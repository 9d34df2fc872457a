// The main path in the other ways that people open the page: over HTTP, and in Firefox.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import puppeteer from 'puppeteer-core';
import { example, expect, onPath, pageAddress, pageFile, test } from './workbench.ts';

/** As a plain static host does, it names no character set. */
async function withHost(visit: (address: string) => Promise<void>) {
  const asked = new Set<string | undefined>();
  const server = createServer((request, response) => {
    asked.add(request.url);
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(readFileSync(pageFile));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  try {
    await visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}/course/simrun.html`);
  } finally {
    server.close().closeAllConnections();
  }
  expect([...asked]).toEqual(['/course/simrun.html']);
}

// The figures are those of the README.
const utilisation = '0.863';

test('over HTTP, it runs a model, draws it and keeps an edit', ({ workbench, page }) =>
  withHost(async (address) => {
    await workbench.open(address);
    await workbench.write(example('barbershop').replaceAll('Barber', 'Мастер'));
    await workbench.run();
    await expect(workbench.view.getByRole('row', { name: /МАСТЕР/ }).first()).toContainText(utilisation);
    await workbench.show('Watch');
    await expect(workbench.view.locator('svg').getByText('SEIZE', { exact: true })).toBeVisible();
    await page.reload();
    await expect(workbench.editor).toContainText('Мастер');
  }));

// Playwright drives only its own build of Firefox, and Puppeteer drives the one that people have.
async function useInFirefox(address: string) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: onPath('firefox-esr'),
    defaultViewport: { width: 1440, height: 900 },
    timeout: 90_000,
  });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on('pageerror', (error) => faults.push(error));
    page.setDefaultTimeout(90_000);
    const expectText = (selector: string, text: string) =>
      expect.poll(() => page.$$eval(selector, (all) => all.map((each) => each.textContent).join())).toContain(text);
    const show = (view: string) => page.locator(`[role=tab]::-p-text(${view})`).click();

    await page.goto(address);
    await page.locator('.cm-content').click();
    await page.keyboard.down('Control');
    await page.keyboard.press('End');
    await page.keyboard.up('Control');
    await page.keyboard.type('; my own remark');
    await page.keyboard.down('Control');
    await page.keyboard.press('Enter');
    await page.keyboard.up('Control');
    await expectText('[role=tabpanel] td', utilisation);

    await show('Watch');
    await expectText('[role=tabpanel] svg', 'SEIZE');

    await page.reload();
    await expectText('.cm-content', '; my own remark');
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
}

test('Firefox runs a model from a file, draws it and keeps an edit', () => useInFirefox(pageAddress));

test('Firefox does the same over HTTP', () => withHost(useInFirefox));
