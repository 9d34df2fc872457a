// The bar of the Train view: start, pause and stop, the speed, and the record.
import { Button, Group, Menu, NativeSelect } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import { ChevronDown, Download, FolderOpen, History, Pause, Play, Square } from 'lucide-react';
import { download, stemOf } from '../ui/download';
import type { Model } from '../workspace/workspace';
import { trainTexts } from './texts';
import { begin, pause, resume, setSpeedFactor, stop, useTraining, type Session } from './training';

const speedFactors = [0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100, 1000, 10_000, 1_000_000];

function RecordMenu({ model, canReplay }: { model: Model; canReplay: boolean }) {
  const t = trainTexts.use();
  const latest = useTraining((training) => training.recorded);
  const recorded = latest?.text && (latest.model.id === model.id || !canReplay) ? latest : undefined;
  const name = `${stemOf((recorded?.model ?? model).files[0].name)}-record.txt`;
  const dialog = useFileDialog({
    multiple: false,
    resetOnOpen: true,
    onChange: (files) => {
      const file = files?.[0];
      void file?.arrayBuffer().then((bytes) => begin(model, { name: file.name, content: new Uint8Array(bytes) }));
    },
  });
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" ml="auto" rightSection={<ChevronDown size={14} />}>
          {t.record}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item
          leftSection={<History size={15} />}
          disabled={!recorded || !canReplay}
          onClick={() => recorded && begin(recorded.model, { name, content: recorded.text })}
        >
          {t.replayLast}
        </Menu.Item>
        <Menu.Item leftSection={<FolderOpen size={15} />} disabled={!canReplay} onClick={dialog.open}>
          {t.replayFile}
        </Menu.Item>
        <Menu.Item
          leftSection={<Download size={15} />}
          disabled={!recorded}
          onClick={() => recorded && download(name, recorded.text, 'text/plain')}
        >
          {t.saveRecord}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function Controls(props: { model: Model; session: Session | undefined; canStart: boolean }) {
  const { model, session } = props;
  const t = trainTexts.use();
  const speedFactor = useTraining((training) => training.speedFactor);
  const phase = session?.phase ?? 'ended';
  const main = {
    ended: { icon: Play, label: session ? t.startAgain : t.start, act: () => begin(model) },
    running: { icon: Pause, label: t.pause, act: pause },
    paused: { icon: Play, label: t.resume, act: resume },
    stopping: { icon: Pause, label: t.pause, act: undefined },
  }[phase];
  return (
    <>
      <Button
        miw={150}
        leftSection={<main.icon size={15} />}
        disabled={!main.act || !props.canStart}
        onClick={main.act}
      >
        {main.label}
      </Button>
      <Button variant="default" leftSection={<Square size={14} />} disabled={phase === 'ended'} onClick={stop}>
        {t.stop}
      </Button>
      <Group component="label" gap={6} ml={6} fz="xs" c="dimmed">
        {t.speed}
        <NativeSelect
          size="xs"
          aria-label={t.speed}
          value={speedFactor}
          data={speedFactors.map((factor) => ({ value: String(factor), label: `×${factor}` }))}
          onChange={(event) => setSpeedFactor(Number(event.currentTarget.value))}
        />
      </Group>
      <RecordMenu model={model} canReplay={phase === 'ended' || session?.replayed !== undefined} />
    </>
  );
}
