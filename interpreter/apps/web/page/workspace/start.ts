// What happens before the page is drawn: the stored work comes back, and then the model that the address carries.
import * as z from 'zod/mini';
import { openLinkInAddress } from './sharing';
import { startStoring, useStorage } from './storage';
import { showModel, useWorkspace } from './workspace';

// Safari has been known never to answer. If it does so later, its models join those that are open by then.
const patienceMilliseconds = 10_000;

// A tab that is reloaded returns to its own place, and a new one to the latest of any.
const placeStores = ['sessionStorage', 'localStorage'] as const;
const placeKey = 'simrun.place';
const placeSchema = z.object({ modelId: z.string(), fileName: z.string() });

function returnToPlace(): void {
  try {
    const text = placeStores.map((store) => window[store].getItem(placeKey)).find(Boolean);
    const place = placeSchema.parse(JSON.parse(text ?? ''));
    showModel(place.modelId, place.fileName);
  } catch {
    // Any model will do.
  }
}

function rememberPlace(): void {
  const { modelId, fileName } = useWorkspace.getState();
  try {
    placeStores.forEach((store) => window[store].setItem(placeKey, JSON.stringify({ modelId, fileName })));
  } catch {
    // No work is lost by this.
  }
}

export async function openWorkspace(): Promise<void> {
  await new Promise<void>((resolve) => {
    const timer = setTimeout(() => {
      useStorage.setState({ trouble: 'unavailable' });
      resolve();
    }, patienceMilliseconds);
    void startStoring().then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
  returnToPlace();
  rememberPlace();
  useWorkspace.subscribe((now, before) => {
    if (now.modelId !== before.modelId || now.fileName !== before.fileName) {
      rememberPlace();
    }
  });
  window.addEventListener('hashchange', () => void openLinkInAddress());
  await openLinkInAddress();
}
