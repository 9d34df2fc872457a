// Offers the words that fit at the cursor.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { Command } from '@codemirror/view';
import type { Choice } from './protocol';
import { rangeOf } from './ranges';
import { askAt } from './services';

function optionOf({ text, role, summary }: Choice): Completion {
  return { label: text, type: role, detail: summary.replaceAll('`', '').replaceAll('**', '') };
}

/**
 * Only words that start with the typed letters, and none once a word is whole. Otherwise the Enter that is meant to end
 * the line would change it.
 */
function narrowed(all: Completion[], from: number, to: number, context: CompletionContext): CompletionResult | null {
  const typed = context.state.sliceDoc(from, context.pos).toUpperCase();
  const options = all.filter(({ label }) => label.toUpperCase().startsWith(typed));
  const whole = context.state.sliceDoc(from, to).toUpperCase();
  if (options.length === 0 || (!context.explicit && options.some(({ label }) => label.toUpperCase() === whole))) {
    return null;
  }
  return {
    from,
    to,
    options,
    filter: false,
    getMatch: () => [0, typed.length],
    update: (_, newFrom, newTo, later) => narrowed(all, newFrom, newTo, later),
  };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const answer = await askAt('completions', context.state.doc, context.pos);
  if (!answer) {
    return null;
  }
  const { from, to } = rangeOf(context.state.doc, answer.word);
  // Before the first letter, only a short list of the model's names or of keywords is worth showing unasked.
  const isShort = answer.choices.every(({ role }) => role === 'name' || role === 'keyword');
  return context.explicit || from < context.pos || isShort
    ? narrowed(answer.choices.map(optionOf), from, to, context)
    : null;
}

/** After null, CodeMirror would not ask again for the keys that came meanwhile. After an empty list it does. */
async function completeOrRetry(context: CompletionContext): Promise<CompletionResult | null> {
  const result = await complete(context);
  return result ?? (context.view?.state.doc === context.state.doc ? null : { from: context.pos, options: [] });
}

/** A word at the very start of a line may be a label, which Tab must leave as it is. */
export const acceptWithTab: Command = (view) => {
  const { head } = view.state.selection.main;
  return view.state.wordAt(head)?.from !== view.state.doc.lineAt(head).from && acceptCompletion(view);
};

export const completion = autocompletion({
  override: [completeOrRetry],
  icons: false,
  activateOnTypingDelay: 40,
  // The class of an SNA is followed by a name.
  activateOnCompletion: ({ type }) => type === 'sna',
  optionClass: ({ type }) => `cm-choice-${type ?? ''}`,
});
