// Follows the cursor with the form of the statement or call that it is in.
import { ViewPlugin } from '@codemirror/view';
import { create } from 'zustand';
import type { Form } from './protocol';
import { askAt, coalesced } from './services';

export const useForm = create<{ form: Form | null }>(() => ({ form: null }));

export const formFollower = ViewPlugin.define((view) => {
  const follow = coalesced(async () => {
    useForm.setState({ form: await askAt('form', view.state.doc, view.state.selection.main.head) });
  });
  follow();
  return {
    update(update) {
      if (update.docChanged || update.selectionSet) {
        follow();
      }
    },
  };
});
