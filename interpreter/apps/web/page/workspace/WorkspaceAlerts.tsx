// What is always there, even with no sidebar: the drop target, shortcuts, dialogs and trouble with storage.
import { Button } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { useState, type ComponentProps } from 'react';
import { download } from '../ui/download';
import { Notice } from '../ui/Notice';
import { ask, Dialogs } from './dialogs';
import { DropTarget } from './DropTarget';
import { pickAndOpen } from './opening';
import { saveModel, saveModels } from './saving';
import { discardRecords, useStorage, type UnreadableRecord } from './storage';
import { fileTexts } from './texts';
import { allModels, currentModel } from './workspace';
import classes from './workspace.module.css';

// By the place of the key, so that they work with a Cyrillic layout too.
const physical = { usePhysicalKeys: true };

export function WorkspaceAlerts() {
  const t = fileTexts.use();
  const { trouble, copies } = useStorage();
  useHotkeys(
    [
      ['mod+S', () => saveModel(currentModel()), physical],
      ['mod+O', () => pickAndOpen('files'), physical],
    ],
    [],
    true,
  );
  return (
    <>
      {trouble && (
        <Alert severity="error" text={t.storage[trouble]} buttons={{ [t.saveAll]: () => saveModels(allModels()) }} />
      )}
      {copies.length > 0 && (
        <Alert
          severity="warning"
          text={t.storage.conflict(copies.join(', '))}
          buttons={{ OK: () => useStorage.setState({ copies: [] }) }}
        />
      )}
      <UnreadableAlert reason="newer" />
      <UnreadableAlert reason="damaged" />
      <DropTarget />
      <Dialogs />
    </>
  );
}

function Alert(props: {
  severity: ComponentProps<typeof Notice>['severity'];
  text: string;
  buttons: Record<string, () => unknown>;
}) {
  const actions = (
    <div className={classes.noticeButtons}>
      {Object.entries(props.buttons).map(([label, act]) => (
        <Button key={label} variant="default" onClick={() => void act()}>
          {label}
        </Button>
      ))}
    </div>
  );
  return (
    <div className={classes.banner} role="alert">
      <Notice severity={props.severity} actions={actions}>
        {props.text}
      </Notice>
    </div>
  );
}

function saveRecords(records: UnreadableRecord[]): void {
  const contents = records.map(({ record }) => record);
  download('simrun-stored.json', JSON.stringify(contents, undefined, 2), 'application/json');
}

async function discard(records: UnreadableRecord[]): Promise<void> {
  const t = fileTexts.get();
  const choice = await ask(t.storage.discardTitle, t.storage.discardText, t.removing.choices);
  if (choice === 'save') {
    saveRecords(records);
  }
  if (choice) {
    await discardRecords(records);
  }
}

function UnreadableAlert({ reason }: { reason: UnreadableRecord['reason'] }) {
  const t = fileTexts.use();
  const [isHidden, setIsHidden] = useState(false);
  const records = useStorage(({ unreadable }) => unreadable).filter((record) => record.reason === reason);
  const buttons = {
    [t.storage.download]: () => saveRecords(records),
    ...(reason === 'damaged' && { [t.remove]: () => discard(records) }),
    [t.storage.hide]: () => setIsHidden(true),
  };
  return (
    records.length > 0 &&
    !isHidden && <Alert severity="warning" text={t.storage[reason](records.length)} buttons={buttons} />
  );
}
