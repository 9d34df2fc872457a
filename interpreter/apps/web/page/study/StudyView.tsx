export function StudyView() {
  return null;
}
