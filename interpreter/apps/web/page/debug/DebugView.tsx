// The Debug view: what moves next, the chains, one transaction, and the breakpoints.
import { Button } from '@mantine/core';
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

export function DebugView() {
  const t = debugTexts.use();
  const exists = useOwnSimulation(() => true);
  // Listing the chains would slow the run, and nobody could read them.
  const isRushing = useOwnSimulation(
    ({ isMoving, movesPerSecond, replayed }) => isMoving && movesPerSecond === Infinity && replayed === undefined,
  );
  return (
    <View bar={<Transport />}>
      {!exists ? (
        <>
          <Empty icon={Bug} title={t.emptyTitle} text={t.emptyText}>
            <Button variant="default" size="sm" leftSection={<StepForward size={16} />} onClick={restart}>
              {t.start}
            </Button>
          </Empty>
          <Breakpoints />
        </>
      ) : isRushing ? (
        <>
          <Notice severity="note">{t.fullSpeed}</Notice>
          <Breakpoints />
        </>
      ) : (
        <State />
      )}
    </View>
  );
}

function State() {
  const frame = useOwnSimulation((simulation) => simulation.frame);
  const transaction = useInspected((inspected) => inspected.transaction);
  const [mostMembers, setMostMembers] = useState(fewMembers);
  const wish = useMemo(() => ({ transaction, mostMembers }), [transaction, mostMembers]);
  const inspection = useReading('inspector', wish);
  return (
    <>
      <NextMove frame={frame} />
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
    </>
  );
}
