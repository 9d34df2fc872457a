import type { Extension } from '@codemirror/state';

/** The breakpoint gutter and the mark of the next block, for the editor of one file. */
export const debuggerMarks: (modelId: string, fileName: string) => Extension = () => [];
