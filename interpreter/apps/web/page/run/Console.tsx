// Printed lines, and typed commands with what came of each, in order.
import { Anchor } from '@mantine/core';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { showView } from '../ui/navigation';
import { MessageNotice } from '../ui/Notice';
import { periodOf } from './ReportChoice';
import classes from './Results.module.css';
import { chooseReport, type Run } from './runs';
import { runTexts } from './texts';
import type { Item, Omission, Transcript } from './transcript';

/** The `order` of the first typed command. The messages before it are the model's, and are shown apart. */
export const firstCommandOf = ({ items }: Transcript) =>
  items.find(({ kind }) => kind === 'command')?.order ?? Infinity;

const linesInAPart = 200;

/** Lines are joined into parts, so that thousands are cheap to draw and a new one does not lay out the rest again. */
function partsOf(transcript: Transcript, from: number): (Item | Omission)[] {
  const firstCommand = firstCommandOf(transcript);
  const gap = transcript.omissions.line;
  const parts: (Item | Omission)[] = [];
  for (const item of transcript.items) {
    if (item.order < from || (item.kind !== 'line' && item.order < firstCommand)) {
      continue;
    }
    if (item.kind === 'line' && gap && item.number === gap.after + gap.count + 1) {
      parts.push(gap);
    }
    const last = parts.at(-1);
    if (item.kind === 'line' && last?.kind === 'line' && item.number % linesInAPart !== 0) {
      last.text += `\n${item.text}`;
    } else {
      parts.push({ ...item });
    }
  }
  return parts;
}

/** It shows the items whose `order` is `from` or more. */
export function Console({ run, from = 0 }: { run: Run; from?: number }) {
  const t = runTexts.use();
  const parts = useMemo(() => partsOf(run.transcript, from), [run.transcript, from]);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [parts]);
  return (
    <div ref={scroller} className={classes.console} role="log" aria-label={t.output} tabIndex={0}>
      {parts.map((part) => (
        <Part key={part.kind === 'omission' ? part.kind : part.order} run={run} part={part} />
      ))}
    </div>
  );
}

function Part({ run, part }: { run: Run; part: Item | Omission }) {
  const t = runTexts.use();
  switch (part.kind) {
    case 'line':
      return <pre>{part.text}</pre>;
    case 'command':
      return <pre className={classes.command}>{part.text}</pre>;
    case 'message':
      return <MessageNotice message={part.message} />;
    case 'omission':
      return <i>… {t.leftOut.line(part.count)} …</i>;
    case 'report':
      return (
        <Anchor
          component="button"
          inherit
          onClick={() => {
            chooseReport(run, part.number);
            showView('results');
          }}
        >
          {t.reportNumber(part.number)}: {periodOf(part)}
        </Anchor>
      );
  }
}
