// Above the results: which run is shown, what it is compared with, and its downloads.
import { Button, Menu, NativeSelect, Popover, Text, TextInput, Tooltip } from '@mantine/core';
import { ChevronDown, Columns2, Download, PencilLine, X } from 'lucide-react';
import { useState } from 'react';
import { download, stemOf } from '../ui/download';
import { useLanguage } from '../ui/language';
import { IconButton } from '../ui/parts';
import classes from './Results.module.css';
import { changeRun, mostRunsOfAModel, reportsOf, titleOf, useRuns, useShownReport, type Run } from './runs';
import { runTexts } from './texts';

export function ResultsBar({ run, compared }: { run: Run; compared?: Run }) {
  const t = runTexts.use();
  const runs = useRuns((all) => all.runs);
  const isOwn = (other: Run) => other.model.id === run.model.id;
  const others = runs.filter((other) => other !== run && reportsOf(other).length > 0);
  const likeliest = others.find((other) => isOwn(other) && other.id < run.id) ?? others.find(isOwn) ?? others[0];
  const compareWith = (comparedId?: number) => useRuns.setState({ comparedId });
  const show = (shownId: number) =>
    useRuns.setState({ shownId, ...(shownId === compared?.id && { comparedId: run.id }) });
  return (
    <>
      <RunChoice label={t.shownRun} runs={runs.filter(isOwn)} chosen={run} beside={run} onChoose={show} />
      <Naming run={run} />
      {compared ? (
        <>
          <span className={classes.versus}>{t.compareWith}</span>
          <RunChoice label={t.compareWith} runs={others} chosen={compared} beside={run} onChoose={compareWith} />
          <IconButton icon={X} label={t.endComparison} ml="auto" onClick={() => compareWith()} />
        </>
      ) : (
        <>
          <Tooltip label={t.compareHint} disabled={likeliest !== undefined}>
            <Button
              variant="default"
              mr="auto"
              data-disabled={!likeliest || undefined}
              aria-disabled={!likeliest}
              leftSection={<Columns2 size={15} />}
              onClick={() => compareWith(likeliest?.id)}
            >
              {t.compare}
            </Button>
          </Tooltip>
          <Downloads run={run} />
        </>
      )}
    </>
  );
}

function RunChoice(props: { label: string; runs: Run[]; chosen: Run; beside: Run; onChoose: (id: number) => void }) {
  const language = useLanguage();
  return (
    <NativeSelect
      size="xs"
      maw={200}
      aria-label={props.label}
      value={props.chosen.id}
      data={props.runs.map((run) => ({
        value: String(run.id),
        label: `${titleOf(run, props.beside)} · ${run.began.toLocaleTimeString(language, { timeStyle: 'short' })}`,
      }))}
      onChange={(event) => props.onChoose(Number(event.target.value))}
    />
  );
}

function Naming({ run }: { run: Run }) {
  const t = runTexts.use();
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover opened={isOpen} onChange={setOpen} trapFocus returnFocus width={280} position="bottom-start">
      <Popover.Target>
        <IconButton icon={PencilLine} label={t.rename} ml={-4} onClick={() => setOpen(!isOpen)} />
      </Popover.Target>
      <Popover.Dropdown>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setOpen(false);
          }}
        >
          <TextInput
            size="xs"
            label={t.runName}
            placeholder={t.runNumber(run.number)}
            maxLength={40}
            value={run.name}
            onChange={({ target }) => changeRun(run.id, () => ({ name: target.value }))}
          />
        </form>
        <Text size="xs" c="dimmed" mt={8}>
          {t.keeping(mostRunsOfAModel)}
        </Text>
      </Popover.Dropdown>
    </Popover>
  );
}

function Downloads({ run }: { run: Run }) {
  const t = runTexts.use();
  const report = useShownReport(run);
  const stem = stemOf(run.model.files[0].name);
  const item = (label: string, name: string, content?: string) => (
    <Menu.Item disabled={content === undefined} onClick={() => download(name, content ?? '')}>
      {label}
    </Menu.Item>
  );
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          variant="default"
          disabled={!report && !run.records}
          leftSection={<Download size={15} />}
          rightSection={<ChevronDown size={14} />}
        >
          {t.download}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {item(t.downloads.text, `${stem}-report.txt`, report?.text)}
        {item(t.downloads.csv, `${stem}.csv`, run.records?.csv)}
        {item(t.downloads.json, `${stem}.json`, run.records?.json)}
      </Menu.Dropdown>
    </Menu>
  );
}
