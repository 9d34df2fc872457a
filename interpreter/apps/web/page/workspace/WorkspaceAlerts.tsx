/** What is always there, even with no sidebar: the drop target, shortcuts, dialogs and trouble with storage. */
export function WorkspaceAlerts() {
  return null;
}
