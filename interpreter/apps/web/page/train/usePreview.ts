// The panel that the current model would have, kept up to date as it is edited.
import { useEffect, useState } from 'react';
import { Interpreter } from '../interpreter/interpreter';
import type { Message } from '../interpreter/protocol';
import { inputOf } from '../run/settings';
import type { Model } from '../workspace/workspace';
import type { Layout } from './protocol';

interface Preview {
  modelId: string;
  layout: Layout;
  errors: Message[];
  failure?: Error;
}

const reader = new Interpreter();
const typingPause = 300;

async function previewOf(model: Model): Promise<Preview> {
  try {
    const { layout, messages } = await reader.ask('panelLayout', { model: inputOf(model, 'check') });
    return { modelId: model.id, layout, errors: messages.filter((message) => message.severity === 'error') };
  } catch (failure) {
    return {
      modelId: model.id,
      layout: { inputs: [], watches: [], watchCount: 0 },
      errors: [],
      failure: failure as Error,
    };
  }
}

/** Undefined until the model has been read for the first time. */
export function usePreview(model: Model): Preview | undefined {
  const [preview, setPreview] = useState<Preview>();
  const isKnown = preview?.modelId === model.id;
  useEffect(() => {
    const timer = setTimeout(() => void previewOf(model).then(setPreview), isKnown ? typingPause : 0);
    return () => clearTimeout(timer);
  }, [model, isKnown]);
  return isKnown ? preview : undefined;
}
