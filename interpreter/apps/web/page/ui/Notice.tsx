// A note, warning or error: the page's own, or one of the interpreter's messages.
import { Anchor } from '@mantine/core';
import { CircleAlert, CircleCheck, Gauge, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Message, Place } from '../interpreter/protocol';
import { reveal } from './navigation';
import classes from './Notice.module.css';
import { uiTexts } from './texts';

const icons = { note: Info, warning: TriangleAlert, error: CircleAlert, limit: Gauge, success: CircleCheck };

export function Notice(props: { severity: keyof typeof icons; actions?: ReactNode; children: ReactNode }) {
  const { severity } = props;
  const t = uiTexts.use();
  const Icon = icons[severity];
  return (
    <div className={classes.notice} data-severity={severity}>
      <Icon size={17} {...(severity !== 'success' && { role: 'img', 'aria-label': t.severity[severity] })} />
      <div className={classes.text}>{props.children}</div>
      {props.actions}
    </div>
  );
}

export function PlaceLink({ place }: { place: Place }) {
  const t = uiTexts.use();
  return (
    <Anchor component="button" inherit underline="always" onClick={() => reveal(place)}>
      {place.file}, {t.line(place.line)}
    </Anchor>
  );
}

export function MessageNotice({ message, actions }: { message: Message; actions?: ReactNode }) {
  // A typed command has a place too, but in no file.
  const link = (place: Place | null) => place && !/^[(-]/.test(place.file) && <PlaceLink place={place} />;
  return (
    <Notice severity={message.severity} actions={actions}>
      <p>
        <strong lang="en">{message.text}</strong> {link(message.place)}
      </p>
      {message.help && <p lang="en">{message.help}</p>}
      {message.notes.map((note, index) => (
        <p key={index}>
          <span lang="en">{note.text}</span> {link(note.place)}
        </p>
      ))}
    </Notice>
  );
}
