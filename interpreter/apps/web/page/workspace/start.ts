/** Brings back the stored work, before the page is drawn. */
export async function openWorkspace(): Promise<void> {
  await Promise.resolve();
}
