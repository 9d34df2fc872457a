// The list of open models. A model's row stands for the file that is run, and its other files hang below it.
import { Menu, Tooltip } from '@mantine/core';
import { BookOpen, Check, Ellipsis, FolderOpen, Plus, TriangleAlert, type LucideIcon } from 'lucide-react';
import { memo, useEffect, useRef, type ReactNode } from 'react';
import { showManual } from '../ui/navigation';
import { IconButton } from '../ui/parts';
import { goTo, newModel } from './actions';
import { fileIcons, FileItems, ModelItems, WorkspaceItems } from './menus';
import { pickAndOpen } from './opening';
import { useStorage } from './storage';
import { fileTexts } from './texts';
import { useWorkspace, type Model, type ModelFile } from './workspace';
import classes from './workspace.module.css';

export function Sidebar() {
  const t = fileTexts.use();
  const { models, modelId, fileName } = useWorkspace();
  return (
    <div className={classes.sidebar}>
      <div className={classes.starts}>
        <Start icon={Plus} label={t.newModel} onClick={newModel} />
        <Start icon={FolderOpen} label={t.openFiles} onClick={() => pickAndOpen('files')} />
        <Start icon={BookOpen} label={t.examples} onClick={() => showManual({ page: 'examples' })} />
      </div>
      <div className={classes.heading}>
        <h2>{t.models}</h2>
        <MoreMenu label={t.more}>
          <WorkspaceItems />
        </MoreMenu>
      </div>
      <ul className={classes.models}>
        {models.map((model) => (
          <ModelRows key={model.id} model={model} shown={model.id === modelId ? fileName : undefined} />
        ))}
      </ul>
      <StorageNote />
    </div>
  );
}

function Start({ icon: Icon, label, onClick }: { icon: LucideIcon; label: string; onClick: () => void }) {
  return (
    <div className={classes.row}>
      <button type="button" className={classes.rowButton} onClick={onClick}>
        <Icon size={16} />
        <span>{label}</span>
      </button>
    </div>
  );
}

function MoreMenu({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Menu position="bottom-start" withinPortal={false} floatingStrategy="fixed" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <IconButton icon={Ellipsis} label={label} size={26} className={classes.more} />
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

/** `shown` is the name of its file that is in the editor, if it is the current model. */
const ModelRows = memo(function ModelRows({ model, shown }: { model: Model; shown?: string }) {
  const [main, ...others] = model.files;
  const isUnfolded = shown !== undefined;
  return (
    <li>
      <FileRow model={model} file={main} isShown={main.name === shown} folded={isUnfolded ? 0 : others.length}>
        <ModelItems model={model} />
      </FileRow>
      {isUnfolded && others.length > 0 && (
        <ul>
          {others.map((file) => (
            <li key={file.name}>
              <FileRow model={model} file={file} isShown={file.name === shown} folded={0}>
                <FileItems model={model} file={file} />
              </FileRow>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
});

function FileRow(props: { model: Model; file: ModelFile; isShown: boolean; folded: number; children: ReactNode }) {
  const { file, isShown, folded } = props;
  const t = fileTexts.use();
  const Icon = fileIcons[file.kind ?? 'gpss'];
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isShown) {
      row.current?.scrollIntoView({ block: 'nearest' });
    }
  }, [isShown]);
  return (
    <div ref={row} className={classes.row} data-shown={isShown || undefined}>
      <button
        type="button"
        className={classes.rowButton}
        title={file.name}
        aria-current={isShown}
        onClick={() => goTo(props.model, file.name)}
      >
        <Icon size={16} />
        <span>{file.name}</span>
        {folded > 0 && <small aria-hidden>+{folded}</small>}
      </button>
      <MoreMenu label={t.actionsFor(file.name)}>{props.children}</MoreMenu>
    </div>
  );
}

function StorageNote() {
  const t = fileTexts.use();
  const hasTrouble = useStorage(({ trouble }) => trouble !== undefined);
  return (
    <Tooltip label={t.storage.about} disabled={hasTrouble} position="top-start">
      <p className={classes.storageNote} data-trouble={hasTrouble || undefined} tabIndex={0}>
        {hasTrouble ? <TriangleAlert size={14} /> : <Check size={14} />}
        {hasTrouble ? t.storage.notKept : t.storage.kept}
      </p>
    </Tooltip>
  );
}
