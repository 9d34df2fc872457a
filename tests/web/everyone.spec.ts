// The page as a whole: its languages, themes and sizes, and the keyboard.
import { statSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, pageFile, test } from './workbench.ts';

const views = ['Results', 'Watch', 'Debug', 'Study', 'Train', 'Manual'] as const;

// The README's figure for the barber.
const barber = (page: Page) => page.getByRole('row', { name: /BARBER.*0\.863/ }).first();

test('the file is under 8 MB', () => {
  expect(statSync(pageFile).size).toBeLessThan(8_000_000);
});

test('the first minute needs only the keyboard', async ({ workbench, page }) => {
  await expect(workbench.editor).toContainText('; A barber shop');
  await page.keyboard.press('Control+Enter');
  await expect(barber(page)).toBeVisible();

  // Tab must lead past the editor, to the views.
  const tab = page.getByRole('tab', { name: 'Results', exact: true });
  for (let presses = 0; !(await tab.evaluate((element) => element === document.activeElement)); ++presses) {
    expect(presses).toBeLessThan(60);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
  }
  for (const view of views.slice(1)) {
    await page.keyboard.press('ArrowRight');
    await expect(page.getByRole('tabpanel', { name: view })).toBeVisible();
  }
});

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`with a ${colorScheme} system`, () => {
    test.use({ colorScheme });

    test('every view is accessible, and the other theme can be chosen for good', async ({ workbench, page }) => {
      const root = page.locator('html');
      await expect(root).toHaveCSS('color-scheme', colorScheme);
      await workbench.run();
      await expect(barber(page)).toBeVisible();
      for (const view of views) {
        await workbench.show(view);
        await workbench.expectAccessible();
      }
      const other = colorScheme === 'light' ? 'dark' : 'light';
      await page.getByRole('button', { name: `${other} theme` }).click();
      await page.reload();
      await expect(root).toHaveCSS('color-scheme', other);
    });
  });
}

for (const [locale, language, results] of [
  ['ru-RU', 'ru', 'Результаты'],
  ['uk-UA', 'uk', 'Результати'],
  ['es-MX', 'es', 'Resultados'],
  ['de-DE', 'en', 'Results'],
]) {
  test.describe(`on a tablet set to ${locale}`, () => {
    test.use({ locale, viewport: { width: 768, height: 1024 }, hasTouch: true });

    test(`it speaks ${language}, and every view fits`, async ({ workbench, page }) => {
      await expect(page.locator('html')).toHaveAttribute('lang', language);
      await page.keyboard.press('Control+Enter');
      await expect(page.getByRole('tabpanel', { name: results })).toBeVisible();
      await expect(barber(page)).toBeVisible();
      for (const tab of await page.getByRole('tablist').first().getByRole('tab').all()) {
        await expect(tab).toBeInViewport({ ratio: 1 });
        await tab.tap();
        for (const part of [page.getByRole('banner'), workbench.view.first()]) {
          expect(await part.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
        }
      }
    });
  });
}

test('a chosen language lasts', async ({ workbench, page }) => {
  await page.getByRole('button', { name: 'Language' }).click();
  await page.getByRole('menuitem', { name: 'Українська' }).click();
  await workbench.open();
  await expect(page.getByRole('tab', { name: 'Довідка' })).toBeVisible();
});
