// What a word means, when the pointer rests on it, and the way to its definition.
import { EditorView, hoverTooltip, keymap, type TooltipView } from '@codemirror/view';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Place } from '../interpreter/protocol';
import { reveal } from '../ui/navigation';
import { uiTexts } from '../ui/texts';
import { currentFile, currentModel } from '../workspace/workspace';
import classes from './Editor.module.css';
import type { Definition, Entry, Meaning } from './protocol';
import { rangeOf } from './ranges';
import { ManualLink, ReferenceText } from './Reference';
import { askAt } from './services';
import { editorTexts } from './texts';

/** A file of the component library is not among the model's own. */
const canShow = (place: Place) => currentModel().files.some(({ name }) => name === place.file);

function EntryCard({ entry }: { entry: Entry }) {
  return (
    <>
      <div className={classes.reference} lang="en" tabIndex={0}>
        <ReferenceText text={entry.text} />
      </div>
      <div className={classes.foot}>
        <ManualLink entry={entry} />
      </div>
    </>
  );
}

function DefinitionCard({ definition: { place, what, line, isFirstUse } }: { definition: Definition }) {
  const t = editorTexts.use();
  const where = (place.file === currentFile().name ? '' : `${place.file}, `) + uiTexts.use().line(place.line);
  return (
    <>
      <div className={classes.reference}>
        <p>
          <strong lang="en">{what}</strong>
        </p>
        <pre>{line.trim().slice(0, 300)}</pre>
      </div>
      <div className={classes.foot}>
        {isFirstUse ? t.firstUse : t.definition}
        {canShow(place) ? (
          <button type="button" className={classes.link} onClick={() => reveal(place)}>
            {where}
          </button>
        ) : (
          <span>{where}</span>
        )}
        {canShow(place) && <kbd>F12</kbd>}
      </div>
    </>
  );
}

function cardOf({ entry, definition }: Meaning): TooltipView {
  const dom = document.createElement('div');
  const root = createRoot(dom);
  dom.className = classes['card'] ?? '';
  // CodeMirror measures it at once.
  flushSync(() =>
    root.render(entry ? <EntryCard entry={entry} /> : definition && <DefinitionCard definition={definition} />),
  );
  // The editor may close it while React is rendering.
  return { dom, destroy: () => queueMicrotask(() => root.unmount()) };
}

/** A pointer that was only left lying on a word must not open a card over what is being typed. */
let isTyping = false;

const cards = hoverTooltip(
  async ({ state: { doc } }, position) => {
    const meaning = isTyping ? null : await askAt('meaning', doc, position);
    if (!meaning?.entry && !meaning?.definition) {
      return null;
    }
    const { from, to } = rangeOf(doc, meaning.place);
    return { pos: from, end: to, create: () => cardOf(meaning) };
  },
  { hoverTime: 500, hideOnChange: true },
);

function goToDefinition(view: EditorView, position: number): boolean {
  const { doc } = view.state;
  void askAt('meaning', doc, position).then((meaning) => {
    if (meaning?.definition && canShow(meaning.definition.place) && view.state.doc === doc) {
      reveal(meaning.definition.place);
    }
  });
  return true;
}

export const meanings = [
  cards,
  EditorView.domEventObservers({ keydown: () => (isTyping = true), mousemove: () => (isTyping = false) }),
  keymap.of([{ key: 'F12', run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
  EditorView.domEventHandlers({
    click(event, view) {
      const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      return position !== null && goToDefinition(view, position);
    },
  }),
];
