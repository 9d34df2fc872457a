// Measures the built page in Chromium, from file://. docs/performance.md gives the method. It exits with 1 if a figure
// is over its limit.
import { chromium as browsers, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { chromium, expect, nativeProgram, pageFile, project, Workbench } from './workbench.ts';

function judge(what: string, value: number, limit: number, beside = '') {
  const verdict = value > limit ? 'MISSED' : 'met';
  console.log(
    `${what.padEnd(52)} ${value.toFixed(2).padStart(7)}  <= ${String(limit).padEnd(4)} ${verdict}  ${beside}`,
  );
  process.exitCode ||= Number(value > limit);
}

async function secondsFor(work: () => unknown) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** A new browser each time, so that nothing is cached. */
async function inNewPage<Result>(use: (workbench: Workbench) => Promise<Result>) {
  const browser = await browsers.launch(chromium);
  try {
    return await use(new Workbench(await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en' })));
  } finally {
    await browser.close();
  }
}

const untilShown = (page: Page, text: string) =>
  page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text, { polling: 20, timeout: 0 });

function line(stations: number, customers: number) {
  const station = (_: unknown, n: number) =>
    `QUEUE Line${n}\nSEIZE Desk${n}\nDEPART Line${n}\nADVANCE (Exponential(1,0,0.9))\nRELEASE Desk${n}\n`;
  const blocks = Array.from({ length: stations }, station).join('');
  return `GENERATE (Exponential(1,0,1))\n${blocks}TERMINATE 1\nSTART ${customers}\n`;
}

async function start() {
  const times = [];
  for (let round = 0; round < 5; ++round) {
    const firstReport = async (workbench: Workbench) => {
      await workbench.open();
      await workbench.page.keyboard.press('Control+Enter');
      await untilShown(workbench.page, '0.863');
    };
    times.push(await inNewPage((workbench) => secondsFor(() => firstReport(workbench))));
  }
  judge('the file, MB', statSync(pageFile).size / 1e6, 8);
  judge('from opening it to the first report, s', times.sort()[2], 2);
}

async function speed(workbench: Workbench) {
  const customers = 30_000_000;
  const file = `${project}/build-web/bench.gps`;
  writeFileSync(file, line(1, customers));
  await workbench.open();
  await workbench.write(line(1, customers));
  let [native, page] = [Infinity, Infinity];
  for (let round = 0; round < 5; ++round) {
    native = Math.min(native, await secondsFor(() => execFileSync(nativeProgram, [file])));
    const run = async () => {
      await workbench.page.keyboard.press('Control+Enter');
      await untilShown(workbench.page, 'Stop');
      await untilShown(workbench.page, 'Finished at time');
    };
    page = Math.min(page, await secondsFor(run));
  }
  await expect(workbench.view.getByRole('row', { name: /DESK0.*0\.90?0|DESK0.*0\.899/ })).toBeVisible();
  const each = (seconds: number) => `${((1e9 * seconds) / customers).toFixed(0)} ns`;
  judge('M/M/1, times the native program', page / native, 2, `page ${each(page)}, native ${each(native)}`);
}

async function animation(workbench: Workbench) {
  const { page } = workbench;
  await workbench.open();
  await workbench.write(line(30, 1_000_000_000));
  await workbench.show('Watch');
  await page.getByRole('group', { name: 'Diagram of the model' }).waitFor();
  const slider = page.getByRole('slider');
  await slider.press('Home');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  for (const presses of [3, 2, 2, 3]) {
    for (let press = 0; press < presses; ++press) {
      await slider.press('ArrowRight');
    }
    const gaps = await page.evaluate(async () => {
      const times: number[] = [];
      while (times.length < 2 || times[times.length - 1] - times[0] < 5000) {
        times.push(await new Promise(requestAnimationFrame));
      }
      return times.slice(1).map((time, index) => time - times[index]);
    });
    const slowest = gaps.sort((a, b) => a - b)[Math.floor(0.95 * gaps.length)];
    const what = `152 blocks, ${await slider.getAttribute('aria-valuetext')}: slow frame, ms`;
    judge(what, slowest, 35, `${(gaps.length / 5).toFixed(0)} frames a second`);
  }
}

/** Of the processes that hold the page and its workers. */
async function megabytesOf(page: Page) {
  const session = await page.context().browser()!.newBrowserCDPSession();
  await page.requestGC();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kilobytes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]));
  return kilobytes.reduce((sum, each) => sum + each) / 1000;
}

// A customer is two events, and takes one unit of time.
async function memory(workbench: Workbench, view: 'Results' | 'Watch') {
  const { page } = workbench;
  await workbench.open();
  await workbench.write(line(1, 1_000_000_000));
  await workbench.show(view);
  await page.keyboard.press('Control+Enter');
  const megabytesAt = async (time: number) => {
    const clock = async () => Number(/Clock (\d+)/.exec(await page.getByRole('banner').innerText())?.[1] ?? 0);
    await expect.poll(clock, { timeout: 600_000, intervals: [250] }).toBeGreaterThan(time);
    return megabytesOf(page);
  };
  const [early, late] = [await megabytesAt(20_000_000), await megabytesAt(70_000_000)];
  const beside = `${early.toFixed(0)} MB, then ${late.toFixed(0)} MB`;
  judge(`memory after 100 million more events, ${view}, times`, late / early, 1.1, beside);
}

await start();
await inNewPage(speed);
await inNewPage(animation);
await inNewPage((workbench) => memory(workbench, 'Results'));
await inNewPage((workbench) => memory(workbench, 'Watch'));
