// What the user has chosen in the Watch view. It lasts while the view is hidden.
import { create } from 'zustand';
import { useWorkspace } from '../workspace/workspace';

interface Watch {
  shows: 'diagram' | 'both' | 'gauges';
  /** The full name of the instance that is open. It is empty for the model itself. */
  instance: string;
  /** Without it, the diagram chooses its own scale. */
  zoom?: number;
  /** The view scrolls to each move. */
  follows: boolean;
}

export const useWatch = create<Watch>(() => ({ shows: 'both', instance: '', follows: true }));

export const zoomStep = 1.25;
export const zoomTo = (scale: number) => useWatch.setState({ zoom: Math.max(0.05, Math.min(5, scale)) });
export const openInstance = (instance: string) => useWatch.setState({ instance, zoom: undefined });

useWorkspace.subscribe((now, before) => {
  if (now.modelId !== before.modelId) {
    openInstance('');
  }
});
