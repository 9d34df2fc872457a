// The text of a model in the editor's colours. It is plain until the interpreter has read it.
import { useEffect, useState, type ReactNode } from 'react';
import { colourist } from '../editor/colours';

async function coloured(text: string): Promise<ReactNode[]> {
  const answer = await colourist.ask('colours', { text, arguments: ['model.gps'] });
  const tokens = new Uint32Array(answer.tokens.slice().buffer);
  const pieces: ReactNode[] = [];
  let end = 0;
  for (let index = 0; index < tokens.length; index += 3) {
    const [from = 0, to = 0, role = 0] = tokens.subarray(index, index + 3);
    pieces.push(
      text.slice(end, from),
      <span key={index} data-role={answer.roles[role]}>
        {text.slice(from, to)}
      </span>,
    );
    end = to;
  }
  return [...pieces, text.slice(end)];
}

/** Give it a new key with a new text. */
export function ColouredModel({ text }: { text: string }) {
  const [shown, setShown] = useState<ReactNode>(text);
  useEffect(() => {
    coloured(text).then(setShown, () => setShown(text));
  }, [text]);
  return shown;
}
