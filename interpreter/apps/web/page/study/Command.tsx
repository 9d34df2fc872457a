import { NativeSelect } from '@mantine/core';
import { CopyText, Section } from '../ui/parts';
import { commandOf, shellNames, useShell, type Shell } from './shell';
import classes from './Study.module.css';
import { studyTexts } from './texts';

/** The command line that gives the same results. */
export function Command({ words }: { words: string[] }) {
  const t = studyTexts.use();
  const { shell } = useShell();
  const command = commandOf(words, shell);
  const actions = (
    <>
      <NativeSelect
        size="xs"
        aria-label={t.shell}
        data={Object.entries(shellNames).map(([value, label]) => ({ value, label }))}
        value={shell}
        onChange={(event) => useShell.setState({ shell: event.currentTarget.value as Shell })}
      />
      <CopyText text={command} />
    </>
  );
  return (
    <Section title={t.command} actions={actions}>
      <pre className={classes.sample}>
        <code>
          {command.split(/( )/).map((word, place) => (word === ' ' ? word : <span key={place}>{word}</span>))}
        </code>
      </pre>
    </Section>
  );
}
