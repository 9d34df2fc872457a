// Keeps the diagram of a model up to date. A worker of its own lays it out, so that no run waits for Graphviz.
import { useEffect } from 'react';
import { create } from 'zustand';
import { Abandoned, Interpreter } from '../interpreter/interpreter';
import { inputOf } from '../run/settings';
import type { Model } from '../workspace/workspace';
import type { Drawing, Level } from './protocol';

const pauseInTyping = 400;
/** As on the command line. */
export const maxLayoutSeconds = 30;

export type Outcome = Drawing | { kind: 'tooSlow' } | { kind: 'failed'; reason: string };

interface Drawings {
  latest?: { model: Model; outcome: Outcome };
  /** It stays on the screen while the text has an error. */
  lastGood?: { model: Model; layouts: Level[][] };
}

const useDrawings = create<Drawings>(() => ({}));
const interpreter = new Interpreter({ draws: true });
let asked: { key: string; isAnswered: boolean } | undefined;

function settle(model: Model, outcome: Outcome): void {
  useDrawings.setState({
    latest: { model, outcome },
    ...(outcome.kind === 'diagram' && { lastGood: { model, layouts: outcome.layouts } }),
  });
}

async function draw(model: Model): Promise<void> {
  const input = inputOf(model, 'run');
  const key = JSON.stringify([model.id, input]);
  if (asked?.key === key) {
    return;
  }
  if (asked?.isAnswered === false) {
    interpreter.restart();
  }
  const request = (asked = { key, isAnswered: false as boolean });
  const timer = setTimeout(() => {
    interpreter.restart();
    settle(model, { kind: 'tooSlow' });
  }, maxLayoutSeconds * 1000);
  try {
    settle(model, await interpreter.ask('draw', input));
  } catch (error) {
    if (!(error instanceof Abandoned)) {
      settle(model, { kind: 'failed', reason: (error as Error).message });
    }
  } finally {
    request.isAnswered = true;
    clearTimeout(timer);
  }
}

/** What has been drawn of this model. It follows the text after a pause in typing. */
export function useDrawing(model: Model): Drawings {
  useEffect(() => {
    const isEdit = useDrawings.getState().latest?.model.id === model.id;
    const timer = setTimeout(() => void draw(model), isEdit ? pauseInTyping : 0);
    return () => clearTimeout(timer);
  }, [model]);
  const { latest, lastGood } = useDrawings();
  return {
    latest: latest?.model.id === model.id ? latest : undefined,
    lastGood: lastGood?.model.id === model.id ? lastGood : undefined,
  };
}
