import type { Page } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { example, expect, nativeProgram, test, type Workbench } from './workbench.ts';

// M/M/1 at a utilisation of 0.5: the mean wait is 0.5 * 0.5 / (1 - 0.5) = 0.5, and the mean queue is the same.
const mm1 = `Service EQU 0.5
Gap EQU 1
GENERATE (Exponential(1,0,Gap))
QUEUE Line
SEIZE Server
DEPART Line
ADVANCE (Exponential(2,0,Service))
RELEASE Server
TERMINATE 1
START 2000
`;

/** Student's t is worked out in `long double`, which is wider in WebAssembly. So an interval's last digit may differ. */
function expectSameFigures(text: string, expected: string) {
  const fraction = /\d+\.\d+/g;
  expect(text.replace(fraction, '#')).toBe(expected.replace(fraction, '#'));
  const figures = expected.match(fraction)?.map(Number) ?? [];
  const wrong = text
    .match(fraction)
    ?.filter((each, place) => !(Math.abs(Number(each) - Number(figures[place])) <= 1e-13 * Number(each)));
  expect(wrong).toEqual([]);
}

/** The Study view, as a user works it. */
class Study {
  readonly workbench: Workbench;
  readonly page: Page;
  model = '';

  constructor(workbench: Workbench) {
    this.workbench = workbench;
    this.page = workbench.page;
  }

  async open(model: string) {
    this.model = model;
    await this.workbench.write(model);
    await this.workbench.show('Study');
  }

  button = (name: string) => this.workbench.view.getByRole('button', { name, exact: true });
  field = (name: string) => this.workbench.view.getByLabel(name, { exact: true }).and(this.page.locator('input'));
  table = (name: string) => this.workbench.view.getByRole('table', { name, exact: true });
  choose = (group: string, name: string) =>
    this.workbench.view.getByRole('radiogroup', { name: group }).getByText(name, { exact: true }).click();
  toSetup = () => this.choose('Part of the study', 'Setup');
  command = () => this.page.getByRole('group', { name: 'As a command' }).getByRole('code').innerText();

  async type(name: string, text: string) {
    await this.field(name).fill(text);
    await this.field(name).blur();
  }

  async run() {
    await this.button('Run study').click();
    await expect(this.button('Download')).toBeVisible();
  }

  async download(item: string) {
    await this.button('Download').click();
    const { bytes } = await this.workbench.download(this.page.getByRole('menuitem', { name: item }));
    await expect(this.page.getByRole('menu')).toBeHidden();
    return bytes.toString();
  }

  /** Pastes the page's command into a shell, and compares what the native program writes with the downloads. */
  async expectAsCommandLine() {
    const command = await this.command();
    const folder = test.info().outputPath(String(command.length));
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/${command.split(' ')[1] ?? ''}`, this.model);
    symlinkSync(nativeProgram, `${folder}/simrun`);
    const native = (more: string) => spawnSync('sh', ['-c', `./${command} ${more}`], { cwd: folder }).stdout.toString();
    expectSameFigures(await this.download('Means (CSV)'), native('--format csv --raw raw.csv'));
    expect(await this.download('Every run (CSV)')).toBe(readFileSync(`${folder}/raw.csv`, 'utf8'));
    return native;
  }

  /** The numbers in a row of a table. */
  async numbers(table: string, row: number) {
    const cells = await this.table(table).getByRole('row').nth(row).getByRole('cell').allInnerTexts();
    return cells.flatMap((cell) => cell.split('…').map(Number)).filter((number) => !Number.isNaN(number));
  }
}

test('replications and a precision agree with the command line and with theory', async ({ workbench }) => {
  const study = new Study(workbench);
  await study.open(mm1);
  await study.run();
  await study.field('Filter by name').fill('server.util');
  await expect(study.table('Means').getByRole('row')).toHaveCount(2);
  await study.expectAsCommandLine();

  await study.toSetup();
  await study.button('Mean wait: Line').click();
  await study.button('Utilisation: Server').click();
  await study.choose('How many runs', 'To a precision');
  await study.type('Precision', '2');
  await study.type('Confidence', '99.9');
  await study.type('Random seed', '7');
  await study.choose('Warm-up', 'Automatic');
  await workbench.expectAccessible();
  await study.run();
  await expect(workbench.view).toContainText('The chosen warm-up is');
  for (const row of [1, 2]) {
    const [mean = NaN, low = NaN, high = NaN] = await study.numbers('Means', row);
    expect(low).toBeLessThan(0.5);
    expect(high).toBeGreaterThan(0.5);
    expect((high - low) / 2 / mean).toBeLessThan(0.022);
  }
  const native = await study.expectAsCommandLine();
  expectSameFigures(await study.download('All findings (JSON)'), native('--format json'));
  expect(await study.download('Text report')).toBe(native(''));
  await workbench.expectAccessible();
});

test('a sweep of two names gives curves, sortable means, differences and warnings', async ({ workbench, page }) => {
  const study = new Study(workbench);
  await page.emulateMedia({ colorScheme: 'dark' });
  await study.open(mm1);
  await study.button('Mean wait: Line').click();
  await study.choose('How many runs', 'Fixed number');
  await study.type('Runs', '20');
  await study.button('Service').click();
  await expect(study.field('Values of Service')).toBeFocused();
  await page.keyboard.type('0.25..0.75:0.25');
  await study.button('Gap').click();
  await study.type('Values of Gap', '1,0.6');
  await expect(workbench.view).toContainText('6 scenarios');
  await workbench.expectAccessible();
  await study.run();

  await expect(page.getByRole('img', { name: 'QT$Line against Service' })).toContainText('Gap=0.6');
  await expect(workbench.view).toContainText('Service=0.75 Gap=0.6: Queue LINE is still growing');
  await study.table('Means of QT$Line').getByRole('button', { name: 'Mean' }).click();
  const [service, gap, wait] = await study.numbers('Means of QT$Line', 1);
  expect([service, gap]).toEqual([0.25, 1]);
  expect(wait).toBeCloseTo(0.25 ** 2 / (1 - 0.25), 2);
  await page.getByText('Differences between scenarios').click();
  await expect(
    study.table('Differences of QT$Line').getByRole('row', { name: 'Service=0.25→0.5 Gap=1' }),
  ).toContainText('Rises');
  await study.button('Show').click();
  await expect(workbench.view).toContainText('DIFFERENCE OF');
  await study.expectAsCommandLine();
  await workbench.expectAccessible();

  await workbench.write(mm1.replace('2000', '3000'));
  await expect(workbench.view).toContainText('has changed since this study');
});

// By Erlang's formula, six tellers are cheapest but leave a wait of 0.57, and seven leave 0.18.
test('a search finds the cheapest bank that meets a constraint', async ({ workbench, page }) => {
  const study = new Study(workbench);
  await study.open(example('tellers').replace('5000', '1500'));
  await study.choose('Warm-up', 'Fixed time');
  await study.type('Warm-up time', '200');
  await study.button('Capacity: Tellers').click();
  await study.type('Values of Tellers', '5..8');
  await study.choose('Goal', 'Minimise');
  await study.field('Objective').fill('cost');
  await page.getByRole('option', { name: 'V$Cost' }).click();
  await study.button('Constraint').click();
  await study.type('Constraint 1', 'QT$Line');
  await study.type('Bound of constraint 1', '0.3');
  await study.run();
  await expect(workbench.view.getByRole('status')).toContainText('Best: Tellers=7');
  await expect(workbench.view.getByRole('status')).toContainText('Outside the constraints: Tellers=5, Tellers=6.');
  await study.expectAsCommandLine();
  await workbench.expectAccessible();

  await page.getByRole('combobox', { name: 'Shell' }).selectOption('PowerShell');
  expect(await study.command()).toContain(`--sweep 'Tellers=5..8' --minimize 'V$Cost' --subject-to 'QT$Line <= 0.3'`);
  await page.getByRole('combobox', { name: 'Shell' }).selectOption('cmd');
  expect(await study.command()).toContain(`--minimize V$Cost --subject-to "QT$Line <= 0.3"`);
});

test('mistakes are shown at their fields, and the form lasts through a reload', async ({ workbench, page }) => {
  const study = new Study(workbench);
  await study.open(mm1);
  await study.button('Another measure').click();
  await study.type('Measure 1', 'QT$Line +');
  await expect(study.field('Measure 1')).toHaveAttribute('aria-invalid', 'true');
  await study.type('Measure 1', 'QT$Line');
  await study.type('Confidence', '100');
  await expect(study.field('Confidence')).toHaveAccessibleDescription('From 50 to 99.9999');
  await study.type('Confidence', '90');
  await study.button('Service').click();
  await study.button('Run study').click();
  await expect(study.field('Values of Service')).toBeFocused();
  await expect(study.field('Values of Service')).toHaveAccessibleDescription(/Fill this in/);
  await study.type('Values of Service', '3..1');
  await expect(study.field('Values of Service')).toHaveAccessibleDescription(/a range is LOW..HIGH/);
  await workbench.expectAccessible();

  await workbench.write(mm1.replace('SEIZE', 'SIEZE'));
  await expect(workbench.view).toContainText('Mend the model first');
  await expect(async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByRole('tab', { name: 'Study', exact: true }).click();
    const values = await other
      .getByLabel('Values of Service')
      .inputValue({ timeout: 5000 })
      .finally(() => other.close());
    expect(values).toBe('3..1');
  }).toPass({ timeout: 90_000 });
});

test('Stop gives the results so far, even while a run would never end', async ({ workbench }) => {
  const study = new Study(workbench);
  // With this seed the first runs end at once. About one in 50 goes on for ever.
  await study.open(
    'GENERATE ,,,1\nTEST L RN1,20,Done\nLoop ADVANCE 1\nTRANSFER ,Loop\nDone SAVEVALUE Draw,RN1\nTERMINATE 1\nSTART 1',
  );
  await study.button('Final value: Draw').click();
  await study.choose('How many runs', 'Fixed number');
  await study.type('Runs', '1000000');
  await study.button('Run study').click();
  await expect(study.table('Means')).toBeVisible();
  await expect(workbench.view).toContainText(/\d+ of 1000000 runs/);
  await study.button('Stop study').click();
  await expect(workbench.view).toContainText('the results of its first runs only');
  const count = (await study.numbers('Means', 1)).at(-1) ?? 0;
  expect(count).toBeGreaterThan(0);
  expect((await study.download('Every run (CSV)')).trim().split('\n')).toHaveLength(1 + count);
});

test('runs with an error are named, and a worker that fails loses nothing', async ({ workbench, page }) => {
  const study = new Study(workbench);
  await study.open('GENERATE ,,,1\nADVANCE (Normal(1,1,1))\nTERMINATE 1\nSTART 1\n');
  await study.run();
  await expect(page.getByRole('group', { name: 'Runs with an error' })).toContainText('--replay');
  await expect(workbench.view).toContainText('The means leave them out');
  const native = await study.expectAsCommandLine();
  expectSameFigures(await study.download('All findings (JSON)'), native('--format json'));
  await workbench.expectAccessible();

  // Workers fail as they are given their tasks: first one, at the third batch, and then all from there on.
  const failWorkers = (last: number) =>
    page.evaluate((lastFailure) => {
      let batches = 0;
      const post = Reflect.get(Worker.prototype, 'postMessage');
      Worker.prototype.postMessage = function (this: Worker, ...message: unknown[]) {
        const [{ argumentList }] = message as [{ argumentList?: { value: unknown }[] }];
        if (argumentList?.[0]?.value === 'performTasks' && ++batches >= 3 && batches <= lastFailure) {
          this.dispatchEvent(new ErrorEvent('error', { message: 'out of memory' }));
        } else {
          Reflect.apply(post, this, message);
        }
      };
    }, last);
  await failWorkers(3);
  await study.toSetup();
  await study.run();
  expectSameFigures(await study.download('Means (CSV)'), native('--format csv'));
  await failWorkers(Infinity);
  await study.toSetup();
  await study.run();
  await expect(workbench.view).toContainText('The study could not go on');
  await expect(study.table('Means')).toBeVisible();
});
