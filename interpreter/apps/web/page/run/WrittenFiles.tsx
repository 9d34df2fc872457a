// The files that a run has written, to download or to keep with the model.
import { Button } from '@mantine/core';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { download } from '../ui/download';
import { useLanguage } from '../ui/language';
import { Notice } from '../ui/Notice';
import { uiTexts } from '../ui/texts';
import { addToModel } from '../workspace/opening';
import { Card } from './Card';
import classes from './Results.module.css';
import type { Run } from './runs';
import { runTexts } from './texts';

export function WrittenFiles({ run }: { run: Run }) {
  const t = runTexts.use();
  const { showMore } = uiTexts.use();
  const [shown, setShown] = useState(10);
  const { files = [], hasLostData = false } = run.written ?? {};
  return (
    <>
      {hasLostData && <Notice severity="warning">{t.lostData}</Notice>}
      {files.length > 0 && (
        <Card name="files" title={t.files} count={files.length}>
          {files.slice(0, shown).map((file) => (
            <WrittenFile key={file.name} modelId={run.model.id} {...file} />
          ))}
          {files.length > shown && (
            <Button variant="subtle" m={6} onClick={() => setShown(shown * 4)}>
              {showMore(shown, files.length)}
            </Button>
          )}
        </Card>
      )}
    </>
  );
}

function WrittenFile({ modelId, name, content }: { modelId: string; name: string; content: Uint8Array }) {
  const t = runTexts.use();
  const size = content.length.toLocaleString(useLanguage(), { style: 'unit', unit: 'byte', unitDisplay: 'long' });
  return (
    <div className={classes.file}>
      <code>{name}</code>
      <small>{size}</small>
      <Button
        variant="default"
        aria-label={`${t.addToModel}: ${name}`}
        onClick={() => void addToModel(modelId, name, content)}
      >
        {t.addToModel}
      </Button>
      <Button
        variant="default"
        aria-label={`${t.download}: ${name}`}
        leftSection={<Download size={14} />}
        onClick={() => download(name, content)}
      >
        {t.download}
      </Button>
    </div>
  );
}
