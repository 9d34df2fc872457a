// What the reader has visited and is searching for. It lasts while the view is hidden.
import { create } from 'zustand';
import { useNavigation, type Topic } from '../ui/navigation';
import { home } from './addresses';
import { addressOfEntry, entriesFor } from './words';

export interface Visit {
  address: string;
}

interface Manual {
  /** In each of these, the visit that is nearest to the present one is last. */
  earlier: Visit[];
  later: Visit[];
  present: Visit;
  query: string;
  isSearching: boolean;
}

const first: Visit = { address: home };

export const useManual = create<Manual>(() => ({
  earlier: [],
  later: [],
  present: first,
  query: '',
  isSearching: false,
}));

/** How far each visit was scrolled. One that is not here has yet to be shown. */
export const scrollPositions = new WeakMap<Visit, number>([[first, 0]]);

export function visit(address: string): void {
  useManual.setState(({ earlier, present }) => ({
    earlier: present.address === address ? earlier : [...earlier, present],
    later: [],
    present: { address },
    isSearching: false,
  }));
}

export function goBack(): void {
  useManual.setState(({ earlier, later, present }) => ({
    earlier: earlier.slice(0, -1),
    later: [...later, present],
    present: earlier.at(-1) ?? present,
  }));
}

export function goForward(): void {
  useManual.setState(({ earlier, later, present }) => ({
    earlier: [...earlier, present],
    later: later.slice(0, -1),
    present: later.at(-1) ?? present,
  }));
}

export const searchFor = (query: string) => useManual.setState({ query, isSearching: true });

function showTopic(topic: Topic): void {
  if ('page' in topic) {
    visit(topic.page);
    return;
  }
  const [entry] = entriesFor(topic.word);
  if (entry) {
    visit(addressOfEntry(entry));
  } else {
    searchFor(topic.word);
  }
}

useNavigation.subscribe(({ topic }, before) => {
  if (topic && topic !== before.topic) {
    showTopic(topic);
  }
});
