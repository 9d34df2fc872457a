// The transaction that the Debug view tells of.
import { create } from 'zustand';
import { useSimulation } from '../simulation/simulation';
import { showView } from '../ui/navigation';

/** 0 for none. */
export const useInspected = create(() => ({ transaction: 0 }));

/** Opens a transaction in the Debug view. */
export function inspect(transaction: number): void {
  useInspected.setState({ transaction });
  showView('debug');
}

useSimulation.subscribe(({ serial }, before) => {
  if (serial !== before.serial) {
    useInspected.setState({ transaction: 0 });
  }
});
