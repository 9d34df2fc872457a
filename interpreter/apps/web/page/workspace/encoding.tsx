// Mending a file that was read in the wrong encoding: the question above the editor, and the list to choose from.
import { Button, Radio } from '@mantine/core';
import { useMemo, useState } from 'react';
import { Notice } from '../ui/Notice';
import { DialogButtons, showDialog } from './dialogs';
import { decoded, encodings, telltaleLines, withEditsKept, type Encoding } from './reading';
import { fileTexts } from './texts';
import { changeFile, currentFile, currentModel, modelWithId, useModel, type ModelFile } from './workspace';
import classes from './workspace.module.css';

const previewLines = 40;

const entryOf = (encoding: string) => (encoding in encodings ? encodings[encoding as Encoding] : undefined);

/** An empty `encoding` is the one that the file declares. */
const labelOf = (encoding: string) => entryOf(encoding)?.name ?? fileTexts.get().encoding.declared;

async function readAgain(modelId: string, { name, original }: ModelFile, encoding: string): Promise<void> {
  if (original) {
    const wrong = await decoded(original.bytes, original.encoding);
    const right = await decoded(original.bytes, encoding);
    // The user may have typed in the meantime.
    const file = modelWithId(modelId)?.files.find((each) => each.name === name);
    if (file?.original?.encoding === original.encoding) {
      const text = withEditsKept(file.text, wrong, right);
      changeFile(modelId, name, { text, original: { ...original, encoding, isGuessed: false } });
    }
  }
}

// A model's names must be the same in all its files, so the choice also settles those that are still in doubt.
async function settleEncoding(modelId: string, name: string, encoding: string): Promise<void> {
  const isSettled = (file: ModelFile) => file.name === name || (encoding !== '' && file.original?.isGuessed);
  for (const file of modelWithId(modelId)?.files.filter(isSettled) ?? []) {
    await readAgain(modelId, file, encoding);
  }
}

function EncodingForm(props: { previews: Map<string, string[]>; initial: string; answer: (chosen?: string) => void }) {
  const t = fileTexts.use();
  const [chosen, setChosen] = useState(props.initial);
  return (
    <>
      <p className={classes.prose}>{t.encoding.about}</p>
      <div className={classes.encodings}>
        <Radio.Group value={chosen} onChange={setChosen} aria-label={t.encoding.title}>
          {[...props.previews.keys()].map((encoding) => (
            <Radio
              key={encoding}
              value={encoding}
              size="xs"
              className={classes.encoding}
              data-autofocus={encoding === props.initial || undefined}
              label={
                <>
                  {labelOf(encoding)} <small>{t.encoding.scripts[entryOf(encoding)?.script ?? 'declared']}</small>
                </>
              }
            />
          ))}
        </Radio.Group>
        <pre role="region" aria-label={t.encoding.preview} tabIndex={0}>
          {props.previews.get(chosen)?.join('\n')}
        </pre>
      </div>
      <DialogButtons onCancel={props.answer}>
        <Button onClick={() => props.answer(chosen)}>{t.encoding.use}</Button>
      </DialogButtons>
    </>
  );
}

async function chooseEncoding(modelId: string, { name, original }: ModelFile): Promise<void> {
  if (!original) {
    return;
  }
  const previews = new Map<string, string[]>();
  // Without a code page of its own, a file that is left to decide is read as UTF-8.
  const [declared, utf8] = await Promise.all([decoded(original.bytes, ''), decoded(original.bytes, 'UTF-8')]);
  for (const encoding of [...(declared === utf8 && original.encoding ? [] : ['']), ...Object.keys(encodings)]) {
    previews.set(encoding, telltaleLines(await decoded(original.bytes, encoding), previewLines));
  }
  const chosen = await showDialog<string>(
    `${fileTexts.get().encoding.title}: ${name}`,
    (answer) => <EncodingForm previews={previews} initial={original.encoding} answer={answer} />,
    'xl',
  );
  if (chosen !== undefined) {
    await settleEncoding(modelId, name, chosen);
  }
}

export function EncodingButton({ encoding }: { encoding: string }) {
  const t = fileTexts.use();
  return (
    <Button
      variant="subtle"
      color="gray"
      className={classes.encodingButton}
      aria-label={encoding ? `${t.encoding.title}: ${labelOf(encoding)}` : undefined}
      onClick={() => void chooseEncoding(currentModel().id, currentFile())}
    >
      {encoding ? labelOf(encoding) : t.encoding.title}
    </Button>
  );
}

/** It stays until it is answered, whichever of the model's files is in the editor. */
export function EncodingQuestion() {
  const t = fileTexts.use();
  const file = useModel((model) => model.files.find((each) => each.original?.isGuessed));
  const sample = useMemo(() => telltaleLines(file?.text ?? '', 1), [file]);
  if (!file?.original) {
    return null;
  }
  const { encoding } = file.original;
  const actions = (
    <div className={classes.noticeButtons}>
      <Button variant="default" onClick={() => void settleEncoding(currentModel().id, file.name, encoding)}>
        {t.encoding.right}
      </Button>
      <Button variant="default" onClick={() => void chooseEncoding(currentModel().id, file)}>
        {t.encoding.wrong}
      </Button>
    </div>
  );
  return (
    <div className={classes.banner} role="status">
      <Notice severity="warning" actions={actions}>
        <p>{t.encoding.question(file.name, labelOf(encoding))}</p>
        <code className={classes.sample}>{sample}</code>
      </Notice>
    </div>
  );
}
