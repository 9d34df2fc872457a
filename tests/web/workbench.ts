// What the tests of the page share. Every test fails if the page throws, logs an error or makes a request.
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export const project = resolve(import.meta.dirname, '../..');
export const pageFile = `${project}/build-web/simrun.html`;
export const pageAddress = pathToFileURL(pageFile).href;
export const nativeProgram = process.env['SIMRUN_PROGRAM'] ?? `${project}/build/simrun`;

export const onPath = (program: string) => execFileSync('which', [program], { encoding: 'utf8' }).trim();
export const chromium = {
  // The whole browser would build a window for each test, and take longer.
  executablePath: onPath('chromium-headless-shell'),
  args: ['--disable-quic', '--disable-background-networking', '--disable-component-update'],
};

export const example = (name: string) => readFileSync(`${project}/examples/${name}.gps`, 'utf8');

export class Workbench {
  readonly page: Page;
  readonly editor: Locator;
  /** The view that is shown beside the editor. */
  readonly view: Locator;

  constructor(page: Page) {
    this.page = page;
    this.editor = page.getByRole('textbox', { name: 'Model text' });
    this.view = page.getByRole('tabpanel');
  }

  async open(address = pageAddress) {
    await this.page.goto(address);
    await expect(this.page.getByRole('tablist').first()).toBeVisible();
  }

  /** Replaces the text in the editor, as by pasting. */
  async write(text: string) {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(text);
  }

  async show(view: 'Results' | 'Watch' | 'Debug' | 'Study' | 'Train' | 'Manual') {
    await this.page.getByRole('tab', { name: view, exact: true }).click();
  }

  async run() {
    await this.page.getByRole('banner').getByRole('button', { name: 'Run', exact: true }).click();
  }

  /** Clicks what starts a download, and gives the file. */
  async download(control: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async expectAccessible() {
    // A tooltip floats outside all regions, and comes after a delay wherever the pointer was left.
    await this.page.mouse.move(0, 0);
    await expect(this.page.getByRole('tooltip')).toHaveCount(0);
    // Colours cannot be judged halfway through a fade.
    await this.page.waitForFunction(() =>
      document.getAnimations().every((each) => !(each instanceof CSSTransition) || each.playState !== 'running'),
    );
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)),
    ).toEqual([]);
  }
}

export const test = base.extend<{ workbench: Workbench }>({
  workbench: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error.stack)));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) {
        faults.push(`a request for ${request.url()}`);
      }
    });
    const workbench = new Workbench(page);
    await workbench.open();
    await use(workbench);
    expect(faults).toEqual([]);
  },
});

export { expect };
