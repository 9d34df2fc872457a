// The bar under the editor, and the list of the model's errors and warnings that it opens.
import { completionStatus } from '@codemirror/autocomplete';
import { Button } from '@mantine/core';
import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, Info, TriangleAlert, Wrench } from 'lucide-react';
import { memo, useEffect } from 'react';
import { create } from 'zustand';
import type { Message } from '../interpreter/protocol';
import { MessageNotice, Notice } from '../ui/Notice';
import { useFile, useModel } from '../workspace/workspace';
import classes from './Editor.module.css';
import { applyFix, checkModel, describeFix, useProblems } from './problems';
import { editorTexts } from './texts';
import { Tools } from './Tools';
import { view } from './view';

/** Long enough that a word is not called wrong while it is being typed. */
const pauseBeforeCheck = 600;

const useIsOpen = create(() => true);

function Checker() {
  const model = useModel((whole) => whole);
  useEffect(() => {
    // A word is not finished while the user is choosing it from the list.
    const check = () => {
      if (completionStatus(view.state) === 'active') {
        timer = setTimeout(check, pauseBeforeCheck);
      } else {
        checkModel();
      }
    };
    let timer = setTimeout(check, useProblems.getState().model?.id === model.id ? pauseBeforeCheck : 0);
    return () => clearTimeout(timer);
  }, [model]);
  return null;
}

/** Why the file in the editor has not been checked, if it has not. */
function useRemark(): string | undefined {
  const t = editorTexts.use();
  const { model, sources, obstacle } = useProblems();
  const name = useFile((file) => file.name);
  if (obstacle) {
    return obstacle === 'size' ? t.tooLarge : `${t.checkFailed} (${obstacle.message})`;
  }
  const isLeftOut = model?.files.some((file) => file.name === name && !file.kind) && !sources.includes(name);
  return isLeftOut ? t.notIncluded(name) : undefined;
}

export function ProblemList() {
  const t = editorTexts.use();
  const modelId = useModel((model) => model.id);
  const { model, messages } = useProblems();
  const remark = useRemark();
  const isOpen = useIsOpen();
  const isChecked = model?.id === modelId && !model.files[0].kind;
  const hasList = isChecked && (messages.length > 0 || remark !== undefined);
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  const summary = isChecked && <Summary messages={messages} isUnchecked={remark !== undefined} />;
  return (
    <div className={classes.problems} role="group" aria-label={t.problems}>
      <Checker />
      <div className={classes.bar}>
        <div role="status">
          {hasList ? (
            <button type="button" aria-expanded={isOpen} onClick={() => useIsOpen.setState(!isOpen)}>
              {summary}
              <Chevron size={15} />
            </button>
          ) : (
            summary
          )}
        </div>
        <Tools />
      </div>
      {hasList && isOpen && (
        <ul className={classes.list} tabIndex={0}>
          {remark && (
            <li>
              <Notice severity="note">{remark}</Notice>
            </li>
          )}
          {errorsFirst(messages).map((message, index) => (
            <Problem key={index} message={message} />
          ))}
        </ul>
      )}
    </div>
  );
}

const isError = ({ severity }: Message) => severity === 'error' || severity === 'limit';
const errorsFirst = (messages: Message[]) => messages.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));

function Summary({ messages, isUnchecked }: { messages: Message[]; isUnchecked: boolean }) {
  const t = editorTexts.use();
  const errors = messages.filter(isError).length;
  const warnings = messages.filter(({ severity }) => severity === 'warning').length;
  const parts = [
    { isShown: isUnchecked, tone: 'note', Icon: Info, text: t.unchecked },
    { isShown: errors > 0, tone: 'error', Icon: CircleAlert, text: t.errors(errors) },
    { isShown: warnings > 0, tone: 'warning', Icon: TriangleAlert, text: t.warnings(warnings) },
    { isShown: !isUnchecked && errors + warnings === 0, tone: 'success', Icon: CircleCheck, text: t.noProblems },
  ];
  return parts
    .filter(({ isShown }) => isShown)
    .map(({ tone, Icon, text }) => (
      <span key={tone} data-tone={tone}>
        <Icon size={15} /> {text}
      </span>
    ));
}

// A model may have hundreds, and most stay the same from one check to the next.
const Problem = memo(
  function Problem({ message }: { message: Message }) {
    const { fix } = message;
    const t = editorTexts.use();
    const button = fix && (
      <Button
        variant="default"
        size="compact-xs"
        leftSection={<Wrench size={13} />}
        onClick={() => applyFix(view, fix)}
      >
        {describeFix(fix, t)}
      </Button>
    );
    return (
      <li>
        <MessageNotice message={message} actions={button} />
      </li>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);
