// Pieces of the language reference, as the editor shows them.
import { slug } from 'github-slugger';
import Markdown from 'react-markdown';
import gfm from 'remark-gfm';
import { showManual } from '../ui/navigation';
import classes from './Editor.module.css';
import type { Entry } from './protocol';
import { editorTexts } from './texts';

/** Its links are left as plain text: the link to the manual leads to them. */
export function ReferenceText({ text, isInline = false }: { text: string; isInline?: boolean }) {
  return (
    <Markdown remarkPlugins={[gfm]} disallowedElements={isInline ? ['a', 'p'] : ['a']} unwrapDisallowed>
      {text}
    </Markdown>
  );
}

export function ManualLink({ entry }: { entry: Entry }) {
  return (
    <button
      type="button"
      className={classes.link}
      onClick={() => showManual({ page: `reference/${entry.page}#${slug(entry.heading)}` })}
    >
      {editorTexts.use().manual}
    </button>
  );
}
