import { useEffect, useState } from 'react';
import { onFrame } from '../simulation/simulation';
import { Section, View } from '../ui/parts';

export function ResultsView() {
  const [text, setText] = useState('');
  useEffect(
    () => onFrame((frame) => frame.output.forEach((entry) => entry.kind === 'report' && setText(entry.text))),
    [],
  );
  return (
    <View>
      <Section title="Report">
        <pre>{text}</pre>
      </Section>
    </View>
  );
}
