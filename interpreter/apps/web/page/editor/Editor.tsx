// The editor of the current file, with the help on operands and the list of problems under it.
import { useEffect, useMemo } from 'react';
import type { Place } from '../interpreter/protocol';
import { useReading, useSimulation } from '../simulation/simulation';
import { useLanguage } from '../ui/language';
import { useNavigation } from '../ui/navigation';
import { useFile, useModel } from '../workspace/workspace';
import { hideCounts, showCounts } from './counts';
import classes from './Editor.module.css';
import { OperandHelp } from './OperandHelp';
import { usePreferences } from './preferences';
import { ProblemList } from './ProblemList';
import { attach, followSettings, select, view } from './view';

/** The editor may be mounted again long after it has gone to a place. */
const visited = new WeakSet<Place>();

export function Editor() {
  const language = useLanguage();
  const revealed = useNavigation((navigation) => navigation.revealed);
  const kind = useFile((file) => file.kind);
  const wrapsLines = usePreferences((all) => all.wrapsLines);
  useEffect(() => followSettings(), [language, kind, wrapsLines]);
  useEffect(() => {
    if (revealed && !visited.has(revealed)) {
      visited.add(revealed);
      select(revealed);
    }
  }, [revealed]);

  return (
    <>
      <div className={classes.text} ref={attach} />
      <CountFeeder />
      {!kind && <OperandHelp />}
      <ProblemList />
    </>
  );
}

/** A component of its own, since it is rendered for every frame of a simulation. */
function CountFeeder() {
  const modelId = useModel((model) => model.id);
  const file = useFile(({ name }) => name);
  const textAsRun = useSimulation(({ model }) =>
    model?.id === modelId ? model.files.find(({ name }) => name === file)?.text : undefined,
  );
  const reading = useReading(
    'lineCounts',
    useMemo(() => ({ file }), [file]),
  );
  const isAwaited = useSimulation(({ frame, failure }) => !frame && !failure);
  useEffect(() => {
    if (textAsRun !== undefined && reading?.file === file) {
      showCounts(view, textAsRun, reading.rows);
    } else if (textAsRun === undefined || !isAwaited) {
      hideCounts(view);
    }
  }, [modelId, file, textAsRun, reading, isAwaited]);
  return null;
}
