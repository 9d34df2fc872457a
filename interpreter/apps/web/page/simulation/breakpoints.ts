// The breakpoints that are kept with each model.
import * as z from 'zod/mini';
import { currentModel, keptWithModel, useWorkspace, type Model } from '../workspace/workspace';
import type { Breakpoint } from './protocol';

const common = { id: z.int().check(z.positive()), isOn: z.catch(z.boolean(), true) };
const schema = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.literal('line'), file: z.string(), line: z.int().check(z.positive()) }),
  z.object({ ...common, kind: z.literal('time'), time: z.number() }),
  z.object({ ...common, kind: z.literal('condition'), text: z.string() }),
]);

export type KeptBreakpoint = Breakpoint & { isOn: boolean };
export type NewBreakpoint<Each = Breakpoint> = Each extends unknown ? Omit<Each, 'id'> : never;

const kept = keptWithModel('debug', z.object({ breakpoints: z.catch(z.array(schema), []) }));

export const breakpointsOf = (model: Model): KeptBreakpoint[] => kept.of(model).breakpoints;
export const useBreakpoints = (): KeptBreakpoint[] => kept.use().breakpoints;

export function changeBreakpoints(change: (all: KeptBreakpoint[]) => KeptBreakpoint[], model = currentModel()): void {
  kept.change({ breakpoints: change(breakpointsOf(model)) }, model.id);
}

export function addBreakpoint(breakpoint: NewBreakpoint): void {
  changeBreakpoints((all) => [
    ...all,
    { ...breakpoint, id: all.reduce((last, { id }) => Math.max(last, id), 0) + 1, isOn: true },
  ]);
}

export const removeBreakpoint = (id: number) => changeBreakpoints((all) => all.filter((each) => each.id !== id));

// A file that is renamed keeps its breakpoints.
useWorkspace.subscribe((_workspace, before) => {
  const model = currentModel();
  const namesOf = (each?: Model) => each?.files.map(({ name }) => name) ?? [];
  const [now, then] = [namesOf(model), namesOf(before.models.find(({ id }) => id === model.id))];
  const [gone, file] = [then.find((name) => !now.includes(name)), now.find((name) => !then.includes(name))];
  const wasThere = (each: KeptBreakpoint) => each.kind === 'line' && each.file === gone;
  if (file !== undefined && breakpointsOf(model).some(wasThere)) {
    changeBreakpoints((all) => all.map((each) => (wasThere(each) ? { ...each, file } : each)));
  }
});
