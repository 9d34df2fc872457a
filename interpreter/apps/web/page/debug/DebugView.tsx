// The Debug view: what moves next, the chains, one transaction, and the breakpoints.
import { Button } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Bug, StepForward } from 'lucide-react';
import { useMemo, useState } from 'react';
import { restart, useOwnSimulation, useReading } from '../simulation/simulation';
import { Transport } from '../simulation/Transport';
import { Notice } from '../ui/Notice';
import { Empty, View } from '../ui/parts';
import { Breakpoints } from './Breakpoints';
import { Chains } from './Chains';
import classes from './DebugView.module.css';
import { useInspected } from './inspect';
import { NextMove } from './NextMove';
import { debugTexts } from './texts';
import { TransactionCard } from './TransactionCard';

/** How much of a long chain is drawn, at first and on request. */
const [fewMembers, manyMembers] = [16, 200];

/** Listing the chains would slow such a run, and nobody could read them. A short dash should not make them blink. */
function useIsRushing(): boolean {
  const isRushing = useOwnSimulation(
    ({ isMoving, movesPerSecond, replayed, frame }) =>
      isMoving && movesPerSecond === Infinity && replayed === undefined && frame?.status !== 'waiting',
  );
  const [hasLasted] = useDebouncedValue(isRushing, 300);
  return Boolean(isRushing && hasLasted);
}

export function DebugView() {
  const t = debugTexts.use();
  const exists = useOwnSimulation(() => true);
  const frame = useOwnSimulation((simulation) => simulation.frame);
  const isRushing = useIsRushing();
  const transaction = useInspected((inspected) => inspected.transaction);
  const [mostMembers, setMostMembers] = useState(fewMembers);
  const wish = useMemo(() => ({ transaction, mostMembers }), [transaction, mostMembers]);
  const inspection = useReading('inspector', isRushing ? undefined : wish);
  return (
    <View bar={<Transport />}>
      {!exists ? (
        <Empty icon={Bug} title={t.emptyTitle} text={t.emptyText}>
          <Button variant="default" size="sm" leftSection={<StepForward size={16} />} onClick={restart}>
            {t.start}
          </Button>
        </Empty>
      ) : isRushing ? (
        <Notice severity="note">{t.fullSpeed}</Notice>
      ) : (
        <NextMove frame={frame} />
      )}
      <div className={classes.columns}>
        {inspection && (
          <Chains
            inspection={inspection}
            mover={frame?.next?.kind === 'transaction' ? frame.next.transaction : undefined}
            showMore={mostMembers < manyMembers ? () => setMostMembers(manyMembers) : undefined}
          />
        )}
        <div className={classes.side}>
          {inspection && transaction > 0 && (
            <TransactionCard number={transaction} details={inspection.chosen} blocks={inspection.blocks} />
          )}
          <Breakpoints />
        </div>
      </div>
    </View>
  );
}
