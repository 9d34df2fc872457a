// The bar above the editor: which file it holds, and how to open, save and share.
import { Button, Menu } from '@mantine/core';
import { useOs } from '@mantine/hooks';
import { BookOpen, Check, ChevronDown, Download, Ellipsis, FolderOpen, Link, Plus } from 'lucide-react';
import { showManual } from '../ui/navigation';
import { Notice } from '../ui/Notice';
import { IconButton } from '../ui/parts';
import { goTo, newModel } from './actions';
import { EncodingButton, EncodingQuestion } from './encoding';
import { fileIcons, FileItems, Item, ModelItems, WorkspaceItems } from './menus';
import { pickAndOpen } from './opening';
import { saveModel } from './saving';
import { copyLink } from './sharing';
import { fileTexts } from './texts';
import { currentModel, nameOf, useFile, useModel, useWorkspace } from './workspace';
import classes from './workspace.module.css';

const inPlace = { withinPortal: false, floatingStrategy: 'fixed', withInitialFocusPlaceholder: false } as const;

export function FileBar() {
  const t = fileTexts.use();
  const modifier = ['macos', 'ios'].includes(useOs()) ? '⌘' : 'Ctrl+';
  const encoding = useFile((file) => file.original?.encoding);
  const isReport = useFile((file) => file.kind === 'report');
  return (
    <>
      <div className={classes.fileBar} role="group" aria-label={t.fileBar}>
        <Switcher />
        {encoding !== undefined && <EncodingButton encoding={encoding} />}
        <IconButton icon={FolderOpen} label={t.open} keys={`${modifier}O`} onClick={() => pickAndOpen('files')} />
        <IconButton icon={Download} label={t.save} keys={`${modifier}S`} onClick={() => saveModel(currentModel())} />
        <IconButton icon={Link} label={t.copyLink} onClick={() => void copyLink(currentModel())} />
        <Menu position="bottom-end" {...inPlace}>
          <Menu.Target>
            <IconButton icon={Ellipsis} label={t.actionsForShown} />
          </Menu.Target>
          <Menu.Dropdown>
            <ShownFileItems />
          </Menu.Dropdown>
        </Menu>
      </div>
      <EncodingQuestion />
      {isReport && (
        <div className={classes.banner}>
          <Notice severity="note">{t.isReport}</Notice>
        </div>
      )}
    </>
  );
}

function ShownFileItems() {
  const model = useModel((whole) => whole);
  const file = useFile((whole) => whole);
  return file === model.files[0] ? <ModelItems model={model} /> : <FileItems model={model} file={file} />;
}

/** It does the sidebar's work where that is hidden. */
function Switcher() {
  const t = fileTexts.use();
  const modelName = useModel(nameOf);
  const name = useFile((file) => file.name);
  const Icon = fileIcons[useFile((file) => file.kind ?? 'gpss')];
  return (
    <div className={classes.switcher}>
      <Menu position="bottom-start" {...inPlace}>
        <Menu.Target>
          <Button
            variant="subtle"
            color="gray"
            leftSection={<Icon size={16} />}
            rightSection={<ChevronDown size={14} />}
          >
            <span>
              {name !== modelName && <small>{modelName} / </small>}
              {name}
            </span>
          </Button>
        </Menu.Target>
        <Menu.Dropdown className={classes.switcherList}>
          <OpenFileItems />
          <Menu.Divider />
          <Item icon={Plus} label={t.newModel} onClick={newModel} />
          <Item icon={BookOpen} label={t.examples} onClick={() => showManual({ page: 'examples' })} />
          <WorkspaceItems />
        </Menu.Dropdown>
      </Menu>
    </div>
  );
}

function OpenFileItems() {
  const { models, modelId, fileName } = useWorkspace();
  return models.flatMap((model) =>
    model.files.slice(0, model.id === modelId ? undefined : 1).map((file, index) => {
      const Icon = fileIcons[file.kind ?? 'gpss'];
      const isShown = model.id === modelId && file.name === fileName;
      return (
        <Menu.Item
          key={`${model.id}/${file.name}`}
          fz="xs"
          pl={index > 0 ? 30 : undefined}
          leftSection={<Icon size={15} />}
          rightSection={isShown && <Check size={15} />}
          aria-current={isShown}
          onClick={() => goTo(model, file.name)}
        >
          {file.name}
        </Menu.Item>
      );
    }),
  );
}
