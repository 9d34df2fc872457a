// The bar under the editor, and the list of the model's errors and warnings that it opens.
import { redo, undo } from '@codemirror/commands';
import { openSearchPanel } from '@codemirror/search';
import { Button } from '@mantine/core';
import {
  ChevronDown,
  ChevronUp,
  CircleAlert,
  CircleCheck,
  Info,
  Redo2,
  Search,
  TriangleAlert,
  Undo2,
  Wrench,
} from 'lucide-react';
import { memo, useEffect } from 'react';
import { create } from 'zustand';
import type { Message } from '../interpreter/protocol';
import { MessageNotice, Notice } from '../ui/Notice';
import { IconButton } from '../ui/parts';
import { useModel } from '../workspace/workspace';
import classes from './Editor.module.css';
import { applyFix, checkModel, describeFix, useProblems } from './problems';
import { editorTexts } from './texts';
import { view } from './view';

/** Long enough that a word is not called wrong while it is being typed. */
const pauseBeforeCheck = 600;

const useIsOpen = create(() => true);

function Checker() {
  const model = useModel((whole) => whole);
  useEffect(() => {
    const timer = setTimeout(checkModel, useProblems.getState().model?.id === model.id ? pauseBeforeCheck : 0);
    return () => clearTimeout(timer);
  }, [model]);
  return null;
}

export function ProblemList() {
  const t = editorTexts.use();
  const modelId = useModel((model) => model.id);
  const { model, messages, obstacle } = useProblems();
  const isOpen = useIsOpen();
  const isChecked = model?.id === modelId;
  const hasList = isChecked && (messages.length > 0 || obstacle !== undefined);
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  const summary = isChecked && <Summary messages={messages} isUnchecked={obstacle !== undefined} />;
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
        <IconButton icon={Undo2} size={26} label={t.undo} onClick={() => undo(view)} />
        <IconButton icon={Redo2} size={26} label={t.redo} onClick={() => redo(view)} />
        <IconButton icon={Search} size={26} label={t.search} onClick={() => openSearchPanel(view)} />
      </div>
      {hasList && isOpen && (
        <ul className={classes.list} tabIndex={0}>
          {obstacle && (
            <li>
              <Notice severity="note">
                {obstacle === 'size' ? t.tooLarge : `${t.checkFailed} (${obstacle.message})`}
              </Notice>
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
