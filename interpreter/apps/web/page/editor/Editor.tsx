import { currentModel, editFile, useFile } from '../workspace/workspace';

export function Editor() {
  const file = useFile((file) => file);
  return (
    <textarea
      aria-label="Model text"
      style={{ flex: 1, fontFamily: 'var(--mono)', border: 0 }}
      value={file.text}
      onChange={(event) => editFile(currentModel().id, file.name, event.target.value)}
    />
  );
}
