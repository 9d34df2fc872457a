// Giving a model to someone as a link, and opening such a link.
import { Button, Stack, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { showEditor } from '../ui/navigation';
import { Notice } from '../ui/Notice';
import { uiTexts } from '../ui/texts';
import { askForText, notify, showDialog, tell } from './dialogs';
import { maxFileMegabytes } from './limits';
import { carriesModel, linkTo, modelInLink } from './link';
import { fileTexts } from './texts';
import { addModel, type Model } from './workspace';
import classes from './workspace.module.css';

/** Some messengers cut a message here. */
const safeLinkLength = 2000;

function LinkField({ link }: { link: string }) {
  const t = fileTexts.use();
  const ui = uiTexts.use();
  const { copy, copied, error } = useClipboard({ timeout: 60_000 });
  const copyAtOnce = useEffectEvent(() => copy(link));
  useEffect(() => copyAtOnce(), []);
  return (
    <Stack gap="sm">
      <p className={classes.prose}>{t.link.about}</p>
      <div className={classes.linkField}>
        <TextInput
          size="xs"
          readOnly
          value={link}
          aria-label={t.link.field}
          error={error && t.link.copyByHand}
          onFocus={(event) => event.target.select()}
          data-autofocus
        />
        <Button leftSection={copied ? <Check size={15} /> : <Copy size={15} />} onClick={() => copy(link)}>
          <span aria-live="polite">{copied ? ui.copied : ui.copy}</span>
        </Button>
      </div>
      {location.protocol === 'file:' && <Notice severity="note">{t.link.local}</Notice>}
      {link.length > safeLinkLength && <Notice severity="warning">{t.link.long(link.length)}</Notice>}
    </Stack>
  );
}

export async function copyLink(model: Model): Promise<void> {
  const t = fileTexts.get();
  const link = linkTo(model);
  await (link ? showDialog(t.link.title, () => <LinkField link={link} />) : tell(t.link.title, t.link.modelTooLarge));
}

async function openLink(address: string): Promise<void> {
  const t = fileTexts.get();
  const model = await modelInLink(address);
  if (typeof model === 'string') {
    void tell(t.link.notOpened, model === 'tooLarge' ? t.link.tooLarge(maxFileMegabytes) : t.link[model]);
  } else {
    addModel(model.files, model.kept);
    showEditor();
    notify(t.link.opened);
  }
}

export async function openLinkInAddress(): Promise<void> {
  const address = location.href;
  if (carriesModel(address)) {
    await openLink(address);
    // A reload must not open it again.
    history.replaceState(null, '', address.replace(/#.*/, ''));
  }
}

/** This opens even a link that leads to a file on someone else's computer. */
export async function openPastedLink(): Promise<void> {
  const t = fileTexts.get();
  const faultOf = (text: string) => (carriesModel(text) ? undefined : t.link.noModel);
  const address = await askForText({ title: t.openLink, label: t.link.field, action: t.open, faultOf });
  if (address) {
    await openLink(address);
  }
}
