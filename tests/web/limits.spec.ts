// Models that run away. Each gets a clear message, and the page goes on working.
import type { Page } from '@playwright/test';
import { expect, test, type Workbench } from './workbench';

const endless = 'GENERATE 1\nTERMINATE 1\nSTART 2000000000\n';
const stopButton = (page: Page) => page.getByRole('banner').getByRole('button', { name: 'Stop', exact: true });
const slowly = { timeout: 90_000 };

async function expectOutcome(workbench: Workbench, model: string, ...texts: string[]) {
  await workbench.write(model);
  await workbench.page.keyboard.press('ControlOrMeta+Enter');
  for (const text of texts) {
    await expect(workbench.view).toContainText(text, slowly);
  }
}

const expectToWorkStill = (workbench: Workbench) =>
  expectOutcome(workbench, 'GENERATE 7\nTERMINATE 1\nSTART 3\n', 'Finished at time 21');

test('recursion meets the interpreter’s limit before the browser’s', async ({ workbench }) => {
  const down = 'PROCEDURE Down(Level) BEGIN IF (Level=0) THEN RETURN 0; RETURN 2+Down(Level-1); END;\n';
  await expectOutcome(workbench, `${down}SHOW Down(1990)\n`, '3980.0');
  const definitions = [
    [down, 'Down(5000)'],
    ['Ring VARIABLE V$Ring+1\n', 'V$Ring'],
    ['Ring BVARIABLE BV$Ring\n', 'BV$Ring'],
    ['Ring FUNCTION FN$Ring,C2\n0,0/1,1\n', 'FN$Ring'],
    ['Ring VARIABLE Go()\nPROCEDURE Go() BEGIN RETURN V$Ring+1; END;\n', 'V$Ring'],
    [`Ring VARIABLE ${'(1+'.repeat(60)}V$Ring${')'.repeat(60)}\n`, 'V$Ring'],
  ] as const;
  for (const [index, [definition, use]] of definitions.entries()) {
    const model = `${definition}GENERATE ${index + 1}\nASSIGN 1,(${use})\nTERMINATE 1\nSTART 1\n`;
    await expectOutcome(workbench, model, `Stopped by a limit at time ${index + 1}`, 'nested too deeply (');
  }
});

test('a flood of transactions, entities or strings ends with a message', async ({ workbench }) => {
  test.slow();
  await expectOutcome(
    workbench,
    'GENERATE 1\nSEIZE Desk\nADVANCE 1000000000\nTERMINATE 1\nSTART 1\n',
    'more than 2000000 transactions',
    'The report shows the statistics up to that moment',
  );
  await expectOutcome(workbench, 'GENERATE 1\nSAVEVALUE XN1,1\nTERMINATE 1\nSTART 2000000000\n', 'more than 200000 ');
  await expectOutcome(
    workbench,
    'GENERATE 1\nASSIGN 1,(Copies("abcdefgh",1000000))\nADVANCE 1000000\nTERMINATE 1\nSTART 1\n',
    'out of memory',
  );
  await expectToWorkStill(workbench);
});

test('an endless loop of blocks is named', async ({ workbench }) => {
  test.slow();
  await expectOutcome(
    workbench,
    'GENERATE 4\nAgain TRANSFER ,Again\nTERMINATE 1\nGENERATE 9\nTERMINATE 1\nSTART 1\n',
    'endless loop at time 4',
  );
});

test('Stop gives the report so far, and ends a model that does not answer', async ({ page, workbench }) => {
  await workbench.write(endless);
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('banner')).toContainText(/Clock [1-9]/);
  await stopButton(page).click();
  await expect(workbench.view).toContainText('The report shows the statistics up to that moment');

  // Each round is slow, so the limit on rounds is hours away.
  await workbench.write(`PROCEDURE Spin() BEGIN
  WHILE (1) DO Size = Length(Copies("ab",1000000));
END;
SHOW Spin()
`);
  await page.keyboard.press('ControlOrMeta+Enter');
  await stopButton(page).click();
  await expect(workbench.view).toContainText('did not answer', slowly);
  await expectToWorkStill(workbench);
});

test('a hundred million events do not grow the memory', async ({ page, workbench }) => {
  test.slow();
  const client = await page.context().newCDPSession(page);
  const memoryAfter = async (customers: number) => {
    const model = `GENERATE 2\nSEIZE Desk\nADVANCE 1\nRELEASE Desk\nTERMINATE 1\nSTART ${customers}\n`;
    await expectOutcome(workbench, model, `Finished at time ${2 * customers + 1}`);
    await client.send('HeapProfiler.collectGarbage');
    return (await client.send('Runtime.getHeapUsage')).usedSize;
  };
  const before = await memoryAfter(1_000_000);
  expect((await memoryAfter(50_000_000)) - before).toBeLessThan(5_000_000);
});
