// Says what happens next, or else why nothing will.
import type { Frame } from '../simulation/protocol';
import { describeFailure, useSimulation } from '../simulation/simulation';
import { MessageNotice, Notice } from '../ui/Notice';
import classes from './DebugView.module.css';
import { CodeLink, Sentence, TransactionLink } from './Sentence';
import { debugTexts } from './texts';

const mostErrorsShown = 5;

export function NextMove({ frame }: { frame: Frame | undefined }) {
  const t = debugTexts.use();
  const { failure, errors, isMoving } = useSimulation();
  if (failure) {
    return <Notice severity="error">{describeFailure(failure)}</Notice>;
  }
  if (errors.length > 0) {
    return errors.slice(0, mostErrorsShown).map((message, index) => <MessageNotice key={index} message={message} />);
  }
  if (!frame?.canGoOn) {
    return (
      frame && (
        <Notice severity={frame.moves > 0 ? 'success' : 'note'}>{frame.moves > 0 ? t.ended : t.nothingRun}</Notice>
      )
    );
  }
  const { next } = frame;
  const parts =
    next?.kind === 'transaction'
      ? {
          who: <TransactionLink number={next.transaction} />,
          block: <CodeLink text={next.statement || '–'} place={next.place} />,
        }
      : { part: next && <CodeLink text={next.name || t.kinds.block} place={next.place} /> };
  return (
    <div className={classes.next} role="status" aria-label={t.nextMove} aria-live={isMoving ? 'off' : 'polite'}>
      <b data-hit={frame.hits.length > 0 || undefined}>{frame.hits.length > 0 ? t.atBreakpoint : t.nextMove}</b>{' '}
      <span>
        <Sentence text={t.next[next?.kind ?? 'clock']} parts={parts} />
      </span>
    </div>
  );
}
