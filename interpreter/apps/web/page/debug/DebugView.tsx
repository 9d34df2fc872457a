export function DebugView() {
  return null;
}
