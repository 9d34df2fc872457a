// A command line as it must be typed in each shell, so that the shell leaves $, < and the like alone.
import { create } from 'zustand';

export const shellNames = { sh: 'macOS, Linux', powershell: 'PowerShell', cmd: 'cmd' };
export type Shell = keyof typeof shellNames;

export const useShell = create<{ shell: Shell }>(() => ({
  shell: navigator.userAgent.includes('Windows') ? 'powershell' : 'sh',
}));

// Backslashes are doubled only before a quote. To cmd, what stands between two inner quotes is not quoted at all.
const escapedForCmd = (word: string) =>
  word
    .replace(/(\\+)(?="|$)/g, '$1$1')
    .replace(/"[^"]*"?/g, (inner) => inner.replace(/[&|<>^]/g, '^$&').replaceAll('"', '\\"'));

const quoters: Record<Shell, (word: string) => string> = {
  sh: (word) => (/^[\w./=,:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`),
  // PowerShell takes curly quotes for straight ones, and a comma for a list.
  powershell: (word) => (/^(--[\w-]+|\w[\w./]*)$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`),
  cmd: (word) => (/^[\w./=,:+%$#-]+$/.test(word) ? word : `"${escapedForCmd(word)}"`),
};

export const commandOf = (words: string[], shell: Shell) => ['simrun', ...words.map(quoters[shell])].join(' ');
