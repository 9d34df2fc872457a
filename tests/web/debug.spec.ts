// Stepping, stepping back, breakpoints and the chains. The expected values are worked out by hand.
import type { Page } from '@playwright/test';
import { expect, test } from './workbench';

// Customers come at 10, 20, 30... Each needs the barber for 15, so they leave at 25, 40 and 55.
const barber = `      GENERATE  10
      ASSIGN    Size,7
      SEIZE     Barber
      ADVANCE   15
      RELEASE   Barber
      TERMINATE 1
      START     3
`;

function debugView(page: Page) {
  const view = page.getByRole('tabpanel');
  const controls = view.getByRole('group', { name: 'Simulation controls' });
  return {
    press: (name: string) => controls.getByRole('button', { name, exact: true }).click(),
    next: view.getByRole('status', { name: 'Next move' }),
    clock: view.getByRole('group', { name: 'Clock', exact: true }),
    chain: (name: string) => view.getByRole('group', { name }),
    card: (number: number) => view.getByRole('group', { name: `Transaction ${number}`, exact: true }),
    addBreakpoint: async (kind: string, input: string, text: string) => {
      await view.getByRole('combobox', { name: 'Kind of breakpoint' }).selectOption(kind);
      await view.getByRole('textbox', { name: input }).fill(text);
      await page.keyboard.press('Enter');
    },
    type: async (command: string) => {
      await page.getByLabel('Command', { exact: true }).fill(command);
      await page.keyboard.press('Enter');
    },
  };
}

test('steps forwards and back, draws the chains, and says why a transaction waits', async ({ page, workbench }) => {
  const { press, next, clock, chain, card } = debugView(page);
  await workbench.write(barber);
  await workbench.show('Debug');
  await workbench.expectAccessible();
  await page.getByRole('button', { name: 'Start stepping' }).click();
  await expect(next).toContainText('Transaction 1 tries to enter GENERATE 10');
  await expect(clock).toContainText('10.000');
  await press('Step');
  await expect(next).toContainText('Transaction 1 tries to enter ASSIGN Size,7');
  await expect(workbench.editor.locator('[aria-current=step]')).toContainText('ASSIGN');

  await press('On to the next clock change');
  await expect(clock).toContainText('20.000');
  await page.keyboard.press('l');
  await expect(next).toContainText('Transaction 1 tries to enter RELEASE Barber');
  await expect(chain('Current events chain').getByRole('button')).toHaveAccessibleName(
    'Transaction 1 Time 25.000 Current block 4 ADVANCE Priority 0 Next block 5 RELEASE',
  );
  await expect(chain('Future events chain').getByRole('button')).toHaveAccessibleName(
    'Transaction 3 Time 30.000 Current block – Priority 0 Next block 1 GENERATE',
  );

  await chain('Delay chain facility BARBER').getByRole('button', { name: 'Transaction 2' }).click();
  await expect(card(2)).toContainText(
    'Transaction 2 cannot enter SEIZE Barber. It waits for facility BARBER, which transaction 1 owns. It is number 1 of 1',
  );
  await expect(card(2)).toContainText('P$SIZE = 7');
  await workbench.expectAccessible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.expectAccessible();
  await card(2).getByRole('button', { name: 'Transaction 1' }).first().click();
  await expect(card(1)).toContainText('Owns facilitiesBARBER');

  await press('Step back');
  await expect(next).toContainText('Transaction 2 tries to enter SEIZE Barber');
  await expect(clock).toContainText('20.000');
  await press('Back to the last clock change');
  await expect(next).toContainText('Transaction 2 tries to enter GENERATE 10');
  await press('Back to the last clock change');
  await expect(next).toContainText('Transaction 1 tries to enter GENERATE 10');

  await page.getByRole('slider', { name: 'Speed' }).press('ArrowRight');
  await page.getByRole('slider', { name: 'Speed' }).press('ArrowRight');
  await press('Play');
  await expect(workbench.view).toContainText('The run has ended');
  await expect(clock).toContainText('55.000');
  await press('Step back');
  await expect(next).toContainText('Transaction 3 tries to enter TERMINATE 1');

  await workbench.write(barber.replace('10', '12'));
  await page.getByRole('button', { name: 'Restart with the changes' }).click();
  await expect(clock).toContainText('12.000');
});

test('breakpoints pause a run, and follow edits', async ({ page, workbench }) => {
  const { press, next, clock, addBreakpoint } = debugView(page);
  await workbench.write(barber);
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'F9', 'ControlOrMeta+Home', 'Enter']) {
    await page.keyboard.press(key);
  }
  await workbench.run();
  await expect(next).toContainText('Breakpoint Transaction 1 tries to enter RELEASE Barber');
  await press('Go on at full speed');
  await expect(next).toContainText('Breakpoint Transaction 2 tries to enter RELEASE Barber');
  await page.getByRole('checkbox', { name: 'line 6' }).uncheck();

  await addBreakpoint('On a condition', 'Condition', 'F$Barbr');
  await expect(workbench.view.getByRole('alert')).toContainText('BARBER');
  await addBreakpoint('On a line', 'Line number', '1');
  await expect(workbench.view.getByRole('alert')).toContainText('no block');
  await addBreakpoint('On a condition', 'Condition', 'FC$Barber = 2');
  await expect(page.getByRole('checkbox', { name: 'Condition FC$Barber = 2' })).toBeChecked();
  await addBreakpoint('At a time', 'Time', '45');
  await expect(page.getByRole('checkbox', { name: 'Time 45' })).toBeChecked();

  // The second customer gets the barber as the first releases him.
  await workbench.run();
  await expect(next).toContainText('Breakpoint Transaction 1 tries to enter TERMINATE 1');
  await press('Go on at full speed');
  await expect(next).toContainText('Breakpoint Transaction 5 tries to enter GENERATE 10');
  await expect(clock).toContainText('50.000');
  await next.getByText('Breakpoint').click();
  await workbench.expectAccessible();
});

test('steps back from an error after a long run at full speed', async ({ page, workbench }) => {
  const { press, next, clock } = debugView(page);
  await workbench.write('GENERATE 1\nASSIGN 1,(1/(1000000-AC1))\nTERMINATE 1\nSTART 2000000\n');
  await workbench.run();
  await expect(workbench.view).toContainText('by zero');
  await workbench.show('Debug');
  await press('Step back');
  await expect(next).toContainText('Transaction 1000000 tries to enter ASSIGN');
  await press('Back to the last clock change');
  await expect(next).toContainText('Transaction 1000000 tries to enter GENERATE');
  await press('Back to the last clock change');
  await expect(clock).toContainText('999999.000');
  await press('Go on at full speed');
  await expect(workbench.view).toContainText('by zero');
});

test('a replay repeats typed commands', async ({ page, workbench }) => {
  const { press, next, clock, type } = debugView(page);
  await workbench.write('Gap EQU 5\nGENERATE ,,,1\nAgain ADVANCE Gap\nSPLIT 1,Again\nTERMINATE 1\n');
  await type('START 2');
  await type('Gap EQU 100');
  await type('START 2');
  await workbench.show('Debug');
  await expect(clock).toContainText('210.000');
  await press('Step back');
  await expect(next).toContainText('Transaction 4 tries to enter TERMINATE 1');
  await press('Back to the last clock change');
  await expect(next).toContainText('Transaction 4 tries to enter SPLIT');
  await expect(clock).toContainText('210.000');
  await press('Restart');
  await expect(clock).toContainText('0.000');
  await press('Go on at full speed');
  await expect(clock).toContainText('Clock 10.000');
});

test('explains waits for a storage and a condition, and finds a deadlock', async ({ page, workbench }) => {
  const { press, chain, card } = debugView(page);
  await workbench.write(`Dock STORAGE 3
 GENERATE ,,1,1
 ENTER Dock,2
 SEIZE Crane
 ADVANCE 5
 SEIZE Tug
 TERMINATE 1
 GENERATE ,,2,1
 SEIZE Tug
 SEIZE Crane
 TERMINATE 1
 GENERATE ,,3,1
 ENTER Dock,2
 TERMINATE 1
 GENERATE ,,4,1
 TEST G X$Level,0
 TERMINATE 1
 START 1
`);
  await workbench.show('Debug');
  await press('Go on at full speed');
  await expect(workbench.view).toContainText('no event is left at time 6');
  await chain('Delay chain storage DOCK').getByRole('button').click();
  await expect(card(3)).toContainText('It needs 2 of the units of storage DOCK, which has 1 of 3 free.');
  await expect(card(3)).toContainText('The units are held by: 1 (2).');
  await card(3).getByRole('button', { name: 'Transaction 1' }).click();
  await expect(card(1)).toContainText('This is a deadlock');
  await chain('Retry chain savevalue LEVEL').getByRole('button').click();
  await expect(card(4)).toContainText('It will try again after a change to: savevalue LEVEL.');
});

test('pauses at a transition, and draws the agenda and the tokens', async ({ page, workbench }) => {
  const { press, next, clock, chain, card } = debugView(page);
  // Tokens come to Line at 4, 8, 12... The first is served from 4 to 14.
  await workbench.write(`Street PLACE 1,,1
Line PLACE ALL
Arrive TRANSITION F Street,(Street,Line),4
Serve TRANSITION T Line,,10,,(CountDown(1))
START 1`);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('F9');
  await workbench.run();
  await expect(next).toContainText('Breakpoint SERVE looks for tokens');
  await press('Go on at full speed');
  await expect(next).toContainText('Breakpoint The time of SERVE has come');
  await expect(clock).toContainText('14.000');
  await expect(chain('Agenda').getByRole('listitem')).toHaveText(['SERVE 14.000', 'ARRIVE 16.000']);
  await expect(chain('Tokens place LINE').getByRole('button')).toHaveCount(3);
  await chain('Tokens place STREET').getByRole('button').click();
  await expect(card(1)).toContainText('is a token in place STREET. Transition ARRIVE is firing until time 16.000.');
});
