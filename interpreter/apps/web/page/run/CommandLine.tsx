// Under the editor: a line for any command, with a history.
import { ChevronRight, CornerDownLeft, X } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import * as z from 'zod/mini';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { command } from '../simulation/simulation';
import { useNavigation } from '../ui/navigation';
import { IconButton } from '../ui/parts';
import { uiTexts } from '../ui/texts';
import { isRunnable, useModel } from '../workspace/workspace';
import classes from './CommandLine.module.css';
import { Console } from './Console';
import { Outcome } from './Outcome';
import { showNewest, useRuns } from './runs';
import { runTexts } from './texts';

const mostRemembered = 100;
const storedHistory = z.catch(z.object({ commands: z.array(z.string()) }), { commands: [] });

/** The newest is the first. */
const useHistory = create<z.infer<typeof storedHistory>>()(
  persist(() => storedHistory.parse({}), {
    name: 'simrun.commands',
    version: 1,
    merge: (stored) => storedHistory.parse(stored),
  }),
);

function remember(text: string): void {
  try {
    useHistory.setState(({ commands }) => ({
      commands: [text, ...commands.filter((other) => other !== text)].slice(0, mostRemembered),
    }));
  } catch {
    // With the storage full, the history still lasts until the page is closed.
  }
}

export function CommandLine() {
  const t = runTexts.use();
  const canRun = useModel(isRunnable);
  const commands = useHistory((history) => history.commands);
  const [draft, setDraft] = useState('');
  // In the history, or -1 for the draft.
  const [place, setPlace] = useState(-1);
  const [showsAnswer, setShowsAnswer] = useState(false);
  const text = commands[place] ?? draft;

  const type = (typed: string) => {
    setDraft(typed);
    setPlace(-1);
  };
  const perform = () => {
    if (text.trim() !== '') {
      command(text.trim());
      remember(text.trim());
      showNewest();
      setShowsAnswer(true);
      type('');
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) {
      event.preventDefault();
      setPlace(Math.max(-1, Math.min(commands.length - 1, place + step)));
    } else if (event.key === 'Enter' && !event.nativeEvent.isComposing) {
      perform();
    } else if (event.key === 'Escape') {
      setShowsAnswer(false);
    }
  };

  return (
    canRun && (
      <>
        {showsAnswer && <Answer onClose={() => setShowsAnswer(false)} />}
        <div className={classes.line}>
          <ChevronRight size={16} />
          <input
            aria-label={t.command}
            placeholder={t.commandHint}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            value={text}
            onChange={(event) => type(event.target.value)}
            onKeyDown={onKeyDown}
          />
          <IconButton icon={CornerDownLeft} label={t.perform} disabled={text.trim() === ''} onClick={perform} />
        </div>
      </>
    )
  );
}

/** What came of the last command, for when the results are not beside the editor. */
function Answer({ onClose }: { onClose: () => void }) {
  const t = uiTexts.use();
  const isBesideResults = useNavigation(({ view }) => view === 'results');
  const modelId = useModel((model) => model.id);
  const run = useRuns(({ runs }) => runs.find(({ model }) => model.id === modelId));
  const from = run?.transcript.items.findLast((item) => item.kind === 'command')?.order;
  const hasFailed = run?.status === 'refused' || run?.failure !== undefined;
  if (!run || (from === undefined && !hasFailed)) {
    return null;
  }
  return (
    <div className={classes.answer} data-beside-results={isBesideResults || undefined}>
      <div>{hasFailed ? <Outcome run={run} /> : <Console run={run} from={from} />}</div>
      <IconButton icon={X} label={t.close} onClick={onClose} />
    </div>
  );
}
