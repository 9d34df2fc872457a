// The chains as textbooks draw them: rows of linked records, with the names of the fields at the left.
import { Button, VisuallyHidden } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { fixed } from '../ui/numbers';
import { Section } from '../ui/parts';
import classes from './Chains.module.css';
import { inspect, useInspected } from './inspect';
import type { Blocks, Chain, Inspection, Member } from './protocol';
import { EntityName } from './Sentence';
import { debugTexts } from './texts';

const allFields = ['number', 'time', 'currentBlock', 'priority', 'nextBlock'] as const;
type Field = (typeof allFields)[number];
/** One that waits for something other than the clock has no time. */
const waitingFields = allFields.filter((field) => field !== 'time');
const tokenFields: Field[] = ['number', 'priority'];

interface Props {
  inspection: Inspection;
  /** The transaction that is to move next. */
  mover: number | undefined;
  /** Not given if no more can be shown. */
  showMore: (() => void) | undefined;
}

export function Chains(props: Props) {
  const t = debugTexts.use();
  const { current, future, agenda, waiting, chainsLeftOut } = props.inspection;
  // A net with no blocks never uses the events chains.
  const usesEventsChains =
    !agenda || current.length + future.length > 0 || Object.keys(props.inspection.blocks).length > 0;
  return (
    <Section title={t.chains} flush actions={<span className={classes.hint}>{t.chainsHint}</span>}>
      {usesEventsChains && (
        <>
          <ChainRow {...props} {...t.current} chain={current} fields={allFields} />
          <ChainRow {...props} {...t.future} chain={future} fields={allFields} />
        </>
      )}
      {agenda && <Agenda agenda={agenda} />}
      {waiting.map(({ state, host, ...chain }) => (
        <ChainRow
          {...props}
          key={`${state} ${host?.kind} ${host?.name}`}
          title={t.waiting[state]}
          note={host && (state === 'user' ? <code>{host.name}</code> : <EntityName entity={host} />)}
          chain={chain}
          fields={state === 'token' ? tokenFields : waitingFields}
        />
      ))}
      {chainsLeftOut > 0 && <p className={classes.chain}>{t.chainsLeftOut(chainsLeftOut)}</p>}
    </Section>
  );
}

function Row(props: { title: string; note: ReactNode; length?: number; legend: string[]; children: ReactNode }) {
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} className={classes.chain}>
      <div className={classes.title}>
        <h3 id={id}>
          {props.title} <span>{props.note}</span>
        </h3>
        {props.length !== undefined && <span className={classes.length}>{props.length}</span>}
      </div>
      <div className={classes.row}>
        <div className={classes.legend} aria-hidden>
          {props.legend.map((name, index) => (
            <span key={index}>{name}</span>
          ))}
        </div>
        {props.children}
      </div>
    </div>
  );
}

function ChainRow(props: Props & { title: string; note: ReactNode; chain: Chain; fields: readonly Field[] }) {
  const { chain, fields, showMore } = props;
  const t = debugTexts.use();
  const leftOut = chain.length - chain.members.length;
  return (
    <Row title={props.title} note={props.note} length={chain.length} legend={fields.map((field) => t.fields[field])}>
      <ol className={classes.records}>
        {chain.members.map((member) => (
          <li key={member.number}>
            <Record
              member={member}
              fields={fields}
              blocks={props.inspection.blocks}
              isNext={member.number === props.mover}
            />
          </li>
        ))}
        {chain.length === 0 && <li className={classes.gap}>{t.empty}</li>}
        {leftOut > 0 && (
          <li className={classes.gap}>
            {showMore ? (
              <Button variant="subtle" size="compact-xs" onClick={showMore}>
                {t.more(String(leftOut))}
              </Button>
            ) : (
              t.more(String(leftOut))
            )}
          </li>
        )}
      </ol>
    </Row>
  );
}

function Record(props: { member: Member; fields: readonly Field[]; blocks: Blocks; isNext: boolean }) {
  const { member, fields, blocks } = props;
  const t = debugTexts.use();
  const isChosen = useInspected(({ transaction }) => transaction === member.number);
  const block = (number: number) => (blocks[number] ? `${number} ${blocks[number].verb}` : '–');
  const cells = {
    number: String(member.number),
    time: fixed(member.time ?? NaN),
    currentBlock: block(member.currentBlock),
    priority: String(member.priority),
    nextBlock: block(member.nextBlock),
  };
  return (
    <button
      type="button"
      className={classes.record}
      data-next={props.isNext || undefined}
      aria-pressed={isChosen}
      onClick={() => inspect(isChosen ? 0 : member.number)}
    >
      {fields.map((field) => (
        <span key={field}>
          <VisuallyHidden>{t.fields[field]}</VisuallyHidden> {cells[field]}
        </span>
      ))}
    </button>
  );
}

function Agenda({ agenda }: { agenda: NonNullable<Inspection['agenda']> }) {
  const t = debugTexts.use();
  return (
    <Row {...t.agenda} legend={[t.name, t.fields.time]}>
      <ol className={classes.records} tabIndex={0}>
        {agenda.entries.map(({ part, time }, index) => (
          <li key={index}>
            <div className={classes.record}>
              <span>{part.name}</span> <span>{fixed(time)}</span>
            </div>
          </li>
        ))}
        {agenda.entries.length === 0 && <li className={classes.gap}>{t.empty}</li>}
        {agenda.hasMore && <li className={classes.gap}>…</li>}
      </ol>
    </Row>
  );
}
