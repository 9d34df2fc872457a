// A translated sentence, and the names and links that stand in it.
import { Fragment, type ReactNode } from 'react';
import type { Place } from '../interpreter/protocol';
import { reveal } from '../ui/navigation';
import classes from './DebugView.module.css';
import { inspect } from './inspect';
import type { Entity } from './protocol';
import { debugTexts } from './texts';

/** Each word in braces is replaced by the part of that name. */
export function Sentence({ text, parts }: { text: string; parts: Record<string, ReactNode> }) {
  return text.split(/[{}]/).map((piece, index) => <Fragment key={index}>{index % 2 ? parts[piece] : piece}</Fragment>);
}

export function Listed({ items }: { items: ReactNode[] }) {
  return items.map((item, index) => (
    <Fragment key={index}>
      {index > 0 && ', '}
      {item}
    </Fragment>
  ));
}

export function TransactionLink({ number }: { number: number }) {
  const t = debugTexts.use();
  return (
    <button type="button" className={classes.who} aria-label={t.transaction(number)} onClick={() => inspect(number)}>
      {number}
    </button>
  );
}

/** A statement or a name, which leads to its place in the text if it has one. */
export function CodeLink({ text, place }: { text: string; place: Place | null | undefined }) {
  return place ? (
    <button type="button" className={classes.statement} onClick={() => reveal(place)}>
      {text}
    </button>
  ) : (
    <code>{text}</code>
  );
}

export function EntityName({ entity: { kind, name } }: { entity: Entity }) {
  const kinds: Partial<Record<string, string>> = debugTexts.use().kinds;
  // The clock has no name of its own.
  return (
    kinds[`${kind} ${name}`] ?? (
      <>
        {kinds[kind] ?? kind} <code>{name}</code>
      </>
    )
  );
}
