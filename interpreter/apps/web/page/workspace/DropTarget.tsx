// Files can be dropped anywhere on the page.
import { FileInput } from 'lucide-react';
import { useEffect, useState } from 'react';
import { droppedFiles } from './gathering';
import { openFiles } from './opening';
import { fileTexts } from './texts';
import classes from './workspace.module.css';

export function DropTarget() {
  const t = fileTexts.use();
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    let entered: EventTarget | null = null;
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) {
        return;
      }
      // Otherwise the editor would paste the file's bytes, or the browser would leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      // One element is entered before the last is left.
      entered = event.type === 'dragenter' ? event.target : entered;
      setIsOver(event.type === 'dragleave' ? event.target !== entered : event.type !== 'drop');
      if (event.type === 'drop') {
        void openFiles(droppedFiles(event.dataTransfer));
      }
    };
    const listening = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return (
    isOver && (
      <div className={classes.dropTarget}>
        <div>
          <FileInput size={36} strokeWidth={1.5} />
          <strong>{t.drop.title}</strong>
          {t.drop.text}
        </div>
      </div>
    )
  );
}
