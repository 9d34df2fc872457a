// The strip under the text: the form of the statement at the cursor, and what its present operand means.
import { Fragment } from 'react';
import classes from './Editor.module.css';
import { useForm } from './form';
import type { Form } from './protocol';
import { ManualLink, ReferenceText } from './Reference';
import { editorTexts } from './texts';
import { keysHintId } from './view';

export function OperandHelp() {
  const t = editorTexts.use();
  const form = useForm((all) => all.form);
  return (
    <div className={classes.help} role="group" aria-label={t.operands}>
      {form && (
        <>
          <Signature form={form} />
          {form.entry && <ManualLink entry={form.entry} />}
          <Explanation form={form} />
        </>
      )}
      <KeysHint isHidden={form !== null} />
    </div>
  );
}

const Part = ({ text, isActive }: { text: string; isActive: boolean }) =>
  isActive ? <mark ref={keepInSight}>{text}</mark> : text;

function keepInSight(mark: HTMLElement | null): void {
  mark?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function Signature({ form }: { form: Form }) {
  return (
    <code lang="en">
      <b>{form.word}</b>
      {form.isCall ? '(' : ' '}
      {form.operatorWords.length > 0 && (
        <>
          <Part text={form.operatorWords.join('|')} isActive={form.active === 'operator'} />{' '}
        </>
      )}
      {form.operands.map((operand, index) => (
        <Fragment key={index}>
          {index > 0 && ','}
          <Part text={operand} isActive={form.active === index} />
        </Fragment>
      ))}
      {form.isCall && ')'}
    </code>
  );
}

function Explanation({ form }: { form: Form }) {
  const t = editorTexts.use();
  return (
    <p>
      {form.meaning && form.letter && <b>{form.letter} </b>}
      <span lang="en">
        <ReferenceText text={form.meaning || (form.entry?.summary ?? '')} isInline />
      </span>
      {form.ifOmitted && form.operands[Number(form.active)]?.startsWith('[') && (
        <span className={classes.omitted}>
          {t.ifOmitted}{' '}
          <span lang="en">
            <ReferenceText text={form.ifOmitted} isInline />
          </span>
        </span>
      )}
    </p>
  );
}

function KeysHint({ isHidden }: { isHidden: boolean }) {
  const t = editorTexts.use();
  const hints = [
    ['Ctrl+Space', t.keys.complete],
    ['F12', t.keys.definition],
    ['Esc, Tab', t.keys.leave],
  ];
  return (
    <div id={keysHintId} className={classes.keys} hidden={isHidden}>
      {hints.map(([keys, effect]) => (
        <span key={keys}>
          <kbd>{keys}</kbd> {effect}{' '}
        </span>
      ))}
    </div>
  );
}
