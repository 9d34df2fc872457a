// Questions and news for the user. A question can be awaited, and they are shown one at a time, in order.
import { Button, FocusTrap, Modal, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { uiTexts } from '../ui/texts';
import { endingOf } from './names';
import classes from './workspace.module.css';

interface Dialog {
  key: number;
  title: string;
  size: 'md' | 'xl';
  content: ReactNode;
  dismiss: () => void;
}

const useDialogs = create<{ queue: Dialog[] }>(() => ({ queue: [] }));
let dialogCount = 0;

/** Resolves with what the content passes to `answer`, or with nothing if the dialog is dismissed. */
export function showDialog<Answer>(
  title: string,
  render: (answer: (value?: Answer) => void) => ReactNode,
  size: Dialog['size'] = 'md',
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const key = dialogCount++;
    const answer = (value?: Answer) => {
      useDialogs.setState(({ queue }) => ({ queue: queue.filter((dialog) => dialog.key !== key) }));
      resolve(value);
    };
    const dialog = { key, title, size, content: render(answer), dismiss: () => answer() };
    useDialogs.setState(({ queue }) => ({ queue: [...queue, dialog] }));
  });
}

export function Dialogs() {
  const t = uiTexts.use();
  const dialog = useDialogs(({ queue }) => queue[0]);
  return (
    <Modal.Root
      opened={dialog !== undefined}
      onClose={() => dialog?.dismiss()}
      size={dialog?.size === 'xl' ? 820 : 500}
      transitionProps={{ duration: 0 }}
    >
      <Modal.Overlay backgroundOpacity={0.4} />
      <Modal.Content>
        <Modal.Header role="presentation">
          <Modal.Title className={classes.dialogTitle}>{dialog?.title}</Modal.Title>
          <Modal.CloseButton aria-label={t.close} />
        </Modal.Header>
        <Modal.Body>
          <FocusTrap key={dialog?.key}>
            <div>{dialog?.content}</div>
          </FocusTrap>
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}

export function DialogButtons({ onCancel, children }: { onCancel: () => void; children: ReactNode }) {
  const t = uiTexts.use();
  return (
    <div className={classes.dialogButtons}>
      <Button variant="default" onClick={() => onCancel()}>
        {t.cancel}
      </Button>
      {children}
    </div>
  );
}

export async function tell(title: string, content: ReactNode): Promise<void> {
  await showDialog(title, (answer) => (
    <>
      <div className={classes.prose}>{content}</div>
      <div className={classes.dialogButtons}>
        <Button data-autofocus onClick={() => answer()}>
          OK
        </Button>
      </div>
    </>
  ));
}

/** The last of the choices is the one that Enter takes, so it must lose nothing. */
export function ask<Choice extends string>(title: string, text: string, choices: Record<Choice, string>) {
  return showDialog<Choice>(title, (answer) => (
    <>
      <p className={classes.prose}>{text}</p>
      <DialogButtons onCancel={answer}>
        {Object.entries<string>(choices).map(([choice, label], index, all) => (
          <Button
            key={choice}
            {...(index === all.length - 1 ? { 'data-autofocus': true } : { variant: 'default' })}
            onClick={() => answer(choice as Choice)}
          >
            {label}
          </Button>
        ))}
      </DialogButtons>
    </>
  ));
}

interface TextQuestion {
  title: string;
  label: string;
  hint?: string;
  initial?: string;
  action: string;
  faultOf: (text: string) => string | undefined;
}

function TextForm({ question, answer }: { question: TextQuestion; answer: (text?: string) => void }) {
  const [typed, setTyped] = useState(question.initial ?? '');
  const text = typed.trim();
  const fault = text === '' ? undefined : question.faultOf(text);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        answer(text);
      }}
    >
      <TextInput
        label={question.label}
        description={question.hint}
        inputWrapperOrder={['label', 'input', 'error', 'description']}
        value={typed}
        error={fault}
        spellCheck={false}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.setSelectionRange(0, typed.length - endingOf(typed).length)}
        data-autofocus
      />
      <DialogButtons onCancel={answer}>
        <Button type="submit" disabled={text === '' || fault !== undefined}>
          {question.action}
        </Button>
      </DialogButtons>
    </form>
  );
}

export const askForText = (question: TextQuestion) =>
  showDialog<string>(question.title, (answer) => <TextForm question={question} answer={answer} />);

// Long enough to read it, and to reach its button.
const newsMilliseconds = { plain: 6000, withAction: 30_000 };

/** News that needs no answer, and goes by itself. */
export function notify(text: string, action?: { label: string; act: () => void }): void {
  const id = notifications.show({
    autoClose: action ? newsMilliseconds.withAction : newsMilliseconds.plain,
    withBorder: true,
    closeButtonProps: { 'aria-label': uiTexts.get().close },
    message: (
      <div className={classes.news}>
        <span>{text}</span>
        {action && (
          <Button
            variant="default"
            onClick={() => {
              notifications.hide(id);
              action.act();
            }}
          >
            {action.label}
          </Button>
        )}
      </div>
    ),
  });
}
