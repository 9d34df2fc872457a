// What is on the screen, and how one part of the page leads the user to another.
import { create } from 'zustand';
import type { Place } from '../interpreter/protocol';

export type ViewName = 'results' | 'watch' | 'debug' | 'study' | 'train' | 'manual';

/** A word of the language, or a page of the manual such as "reference/report.md#queues". */
export type Topic = { word: string } | { page: string };

interface Navigation {
  view: ViewName;
  /** On a narrow screen the editor and the view take turns. */
  front: 'editor' | 'view';
  /** The view fills the window, as for a projector. */
  isEnlarged: boolean;
  isSidebarOpen: boolean;
  /** The latest wishes. Each call makes a new object. */
  revealed?: Place;
  topic?: Topic;
}

export const useNavigation = create<Navigation>(() => ({
  view: 'results',
  front: 'editor',
  isEnlarged: false,
  isSidebarOpen: window.innerWidth >= 1340,
}));

export const showView = (view: ViewName) => useNavigation.setState({ view, front: 'view' });
export const showEditor = () => useNavigation.setState({ front: 'editor', isEnlarged: false });
export const showManual = (topic: Topic) =>
  useNavigation.setState({ view: 'manual', front: 'view', topic: { ...topic } });

/** Puts the editor's cursor there. */
export function reveal(place: Place): void {
  showEditor();
  useNavigation.setState({ revealed: { ...place } });
}
