// Buttons for the editor's commands, for those who have no keyboard or do not know the keys.
import { redo, toggleLineComment, undo } from '@codemirror/commands';
import { openSearchPanel } from '@codemirror/search';
import type { Command } from '@codemirror/view';
import { useOs } from '@mantine/hooks';
import { MessageSquareText, Redo2, Search, TextWrap, Undo2, type LucideIcon } from 'lucide-react';
import { IconButton } from '../ui/parts';
import { usePreferences } from './preferences';
import { editorTexts } from './texts';
import { view } from './view';

export function Tools() {
  const t = editorTexts.use();
  const isApple = ['macos', 'ios'].includes(useOs());
  const wrapsLines = usePreferences((all) => all.wrapsLines);
  const tool = (icon: LucideIcon, label: string, key: string, command: Command) => (
    <IconButton
      icon={icon}
      size={26}
      label={label}
      keys={(isApple ? '⌘' : 'Ctrl+') + key}
      onClick={() => command(view)}
    />
  );
  return (
    <>
      {tool(Undo2, t.undo, 'Z', undo)}
      {tool(Redo2, t.redo, isApple ? '⇧Z' : 'Y', redo)}
      {tool(MessageSquareText, t.comment, '/', toggleLineComment)}
      {tool(Search, t.search, 'F', openSearchPanel)}
      <IconButton
        icon={TextWrap}
        size={26}
        label={t.wrap}
        variant={wrapsLines ? 'light' : 'subtle'}
        aria-pressed={wrapsLines}
        onClick={() => usePreferences.setState({ wrapsLines: !wrapsLines })}
      />
    </>
  );
}
