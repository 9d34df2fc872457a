// The items that the sidebar and the bar above the editor both offer.
import { Menu } from '@mantine/core';
import {
  Archive,
  CopyPlus,
  Download,
  FileCode,
  FileInput,
  FilePlus,
  FileSpreadsheet,
  FileText,
  FolderOpen,
  Link,
  Pencil,
  Play,
  Trash2,
  X,
  type LucideIcon,
} from 'lucide-react';
import { closeModel, dropFile, newFile, renameFile } from './actions';
import { pickAndAdd, pickAndOpen } from './opening';
import { saveFile, saveModel, saveModels } from './saving';
import { openPastedLink } from './sharing';
import { fileTexts } from './texts';
import { addCopy, allModels, changeFile, chooseFileToRun, isRunnable, type Model, type ModelFile } from './workspace';

export const fileIcons = { gpss: FileCode, data: FileSpreadsheet, report: FileText };

export function Item({ icon: Icon, label, onClick }: { icon: LucideIcon; label: string; onClick: () => unknown }) {
  return (
    <Menu.Item fz="xs" leftSection={<Icon size={15} />} onClick={() => void onClick()}>
      {label}
    </Menu.Item>
  );
}

export function WorkspaceItems() {
  const t = fileTexts.use();
  return (
    <>
      <Item icon={FolderOpen} label={t.openFolder} onClick={() => pickAndOpen('folder')} />
      <Item icon={Link} label={t.openLink} onClick={openPastedLink} />
      <Item icon={Archive} label={t.saveAll} onClick={() => saveModels(allModels())} />
    </>
  );
}

export function ModelItems({ model }: { model: Model }) {
  const t = fileTexts.use();
  return (
    <>
      <Item icon={Pencil} label={t.rename} onClick={() => renameFile(model, model.files[0])} />
      <Item icon={CopyPlus} label={t.duplicate} onClick={() => addCopy(model.files, model.kept)} />
      <Item icon={Download} label={t.save} onClick={() => saveModel(model)} />
      <Menu.Divider />
      {isRunnable(model) ? (
        <>
          <Item icon={FileInput} label={t.addFiles} onClick={() => pickAndAdd(model)} />
          <Item icon={FilePlus} label={t.newIncludedFile} onClick={() => newFile(model)} />
          <Item icon={FilePlus} label={t.newDataFile} onClick={() => newFile(model, 'data')} />
        </>
      ) : (
        <Item icon={FileCode} label={t.treatAsGpss} onClick={() => chooseFileToRun(model.id, model.files[0].name)} />
      )}
      <Menu.Divider />
      <Item icon={X} label={t.close} onClick={() => closeModel(model)} />
    </>
  );
}

/** For a file other than the one that is run. */
export function FileItems({ model, file }: { model: Model; file: ModelFile }) {
  const t = fileTexts.use();
  return (
    <>
      <Item icon={Pencil} label={t.rename} onClick={() => renameFile(model, file)} />
      <Item icon={Download} label={t.saveFile} onClick={() => saveFile(file)} />
      <Menu.Divider />
      <Item icon={Play} label={t.makeMain} onClick={() => chooseFileToRun(model.id, file.name)} />
      <Item
        icon={file.kind ? fileIcons.gpss : fileIcons.data}
        label={file.kind ? t.treatAsGpss : t.treatAsData}
        onClick={() => changeFile(model.id, file.name, { kind: file.kind ? undefined : 'data' })}
      />
      <Item icon={CopyPlus} label={t.openApart} onClick={() => addCopy([{ ...file, kind: undefined }])} />
      <Menu.Divider />
      <Item icon={Trash2} label={t.remove} onClick={() => dropFile(model, file)} />
    </>
  );
}
