import { Button, Menu } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { ChevronDown, Download } from 'lucide-react';
import { download, stemOf } from '../ui/download';
import type { Findings, Format } from './protocol';
import { documentOf, mostRawMegabytes, type Study } from './study';
import { studyTexts } from './texts';

const endings = { csv: 'csv', json: 'json', text: 'txt' };

/** The files are those that the command line writes. */
export function Downloads({ study, findings }: { study: Study; findings: Findings }) {
  const t = studyTexts.use();
  const { raw } = study;
  const stem = `${stemOf(study.input.files[0]?.name ?? '')}-study`;
  const item = (format: Format) => {
    const save = () =>
      documentOf(findings, format).then(
        (text) => download(`${stem}.${endings[format]}`, text),
        (error: unknown) => notifications.show({ title: t.cannotSave, message: (error as Error).message }),
      );
    return <Menu.Item onClick={() => void save()}>{t.formats[format]}</Menu.Item>;
  };
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          ml="auto"
          variant="default"
          leftSection={<Download size={15} />}
          rightSection={<ChevronDown size={14} />}
        >
          {t.download}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {item('csv')}
        <Menu.Item disabled={!raw} onClick={() => raw && download(`${stem}-raw.csv`, raw.join(''))}>
          {raw ? t.formats.raw : t.rawTooLarge(mostRawMegabytes)}
        </Menu.Item>
        {item('json')}
        {item('text')}
      </Menu.Dropdown>
    </Menu>
  );
}
