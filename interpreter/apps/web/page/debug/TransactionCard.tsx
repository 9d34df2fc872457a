// All about one transaction: why it waits, what it holds, and its parameters.
import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Datum } from '../interpreter/protocol';
import { Notice } from '../ui/Notice';
import { brief, fixed } from '../ui/numbers';
import { IconButton, Section } from '../ui/parts';
import { uiTexts } from '../ui/texts';
import classes from './DebugView.module.css';
import { inspect } from './inspect';
import type { Blocks, Details, Situation } from './protocol';
import { CodeLink, EntityName, Listed, Sentence, TransactionLink } from './Sentence';
import { debugTexts } from './texts';

export function TransactionCard(props: { number: number; details: Details | null; blocks: Blocks }) {
  const { number, details, blocks } = props;
  const t = debugTexts.use();
  const close = uiTexts.use().close;
  const card = useRef<HTMLDivElement>(null);
  const shown = details?.number;
  useEffect(() => {
    card.current?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  return (
    <div ref={card} className={classes.card}>
      <Section
        title={t.transaction(shown ?? number)}
        actions={<IconButton icon={X} label={close} onClick={() => inspect(0)} />}
      >
        {details ? (
          <>
            <ol className={classes.waits}>
              {details.waits.map((situation) => (
                <li key={situation.number}>
                  <Why situation={situation} blocks={blocks} />
                </li>
              ))}
            </ol>
            {details.isDeadlock && <Notice severity="error">{t.deadlock}</Notice>}
            <Facts details={details} />
          </>
        ) : (
          t.absent
        )}
      </Section>
    </div>
  );
}

type Reason = keyof ReturnType<typeof debugTexts.get>['why'];

/** Where it is, and then what it waits for. */
function reasonsFor(situation: Situation): Reason[] {
  switch (situation.state) {
    case 'ready':
      return ['ready'];
    case 'scheduled':
      return [situation.currentBlock === 0 ? 'arrives' : 'scheduled'];
    case 'token':
      return situation.firing ? ['token', 'firing'] : ['token'];
    case 'retry':
      return ['refused', 'retry'];
    case 'delay':
    case 'pending':
      return [
        'refused',
        situation.isUnavailable ? 'unavailable' : situation.storage ? 'storage' : situation.owner ? 'owned' : 'room',
      ];
    case 'user':
    case 'match':
    case 'interrupt':
      return ['inside', situation.state];
  }
}

function Why({ situation, blocks }: { situation: Situation; blocks: Blocks }) {
  const t = debugTexts.use();
  const { hosts, line, storage, firing, owner } = situation;
  const reasons = reasonsFor(situation);
  const isInside = (reasons[0] === 'inside' || reasons[0] === 'scheduled') && situation.currentBlock !== 0;
  const block = blocks[isInside ? situation.currentBlock : situation.nextBlock];
  const holders = (storage?.holders ?? []).map(({ number, units }) => (
    <span key={number}>
      <TransactionLink number={number} /> ({units})
    </span>
  ));
  const parts = {
    ...line,
    demand: storage?.demand,
    free: storage?.free,
    capacity: storage?.capacity,
    who: <TransactionLink number={situation.number} />,
    owner: owner && <TransactionLink number={owner} />,
    block: <CodeLink text={block?.statement ?? '–'} place={block?.place} />,
    time: <code>{fixed(firing?.time ?? situation.time ?? NaN)}</code>,
    name: <code>{hosts[0]?.name}</code>,
    transition: <code>{firing?.name}</code>,
    host: <Listed items={hosts.map((host, index) => host && <EntityName key={index} entity={host} />)} />,
    holders: <Listed items={holders} />,
  };
  const extras: (Reason | false | undefined)[] = [line && 'line', holders.length > 0 && 'holders'];
  const text = [...reasons, ...extras].flatMap((reason) => (reason ? [t.why[reason]] : [])).join(' ');
  return <Sentence text={text} parts={parts} />;
}

const valueText = (value: Datum) =>
  typeof value === 'number' ? brief(value, 10) : value === null ? 'UNSPECIFIED' : `"${value}"`;

function Facts({ details }: { details: Details }) {
  const t = debugTexts.use();
  const leftOut = details.parameterCount - details.parameters.length;
  const parameters = details.parameters.map(({ name, value }) => `${name} = ${valueText(value)}`);
  const facts: [string, ReactNode[]][] = [
    [t.fields.priority, [details.waits[0].priority]],
    [t.markTime, [fixed(details.markTime)]],
    [t.assemblySet, [details.assemblySet]],
    [t.owns, details.facilities],
    [t.units, details.units.map(({ name, value }) => `${name}: ${value}`)],
    [t.queues, details.stays.map(({ name, value }) => `${name}, ${t.since(fixed(value))}`)],
    [
      t.parameters,
      leftOut > 0 ? [...parameters, t.more(String(leftOut))] : parameters.length > 0 ? parameters : [t.none],
    ],
  ];
  return (
    <dl className={classes.facts}>
      {facts
        .filter(([, values]) => values.length > 0)
        .map(([name, values]) => (
          <div key={name}>
            <dt>{name}</dt>
            {values.map((value, index) => (
              <dd key={index}>{value}</dd>
            ))}
          </div>
        ))}
    </dl>
  );
}
