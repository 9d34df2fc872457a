// The small parts that every view is made of.
import { ActionIcon, Button, EmptyState, Tooltip, type ActionIconProps } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy, type LucideIcon } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';
import classes from './parts.module.css';
import { uiTexts } from './texts';

type IconButtonProps = ActionIconProps & ComponentProps<'button'> & { icon: LucideIcon; label: string; keys?: string };

/** The label is its tooltip, and its name for a screen reader. `keys` is its shortcut. */
export function IconButton({ icon: Icon, label, keys, className, ...rest }: IconButtonProps) {
  return (
    <Tooltip label={keys ? `${label} (${keys})` : label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={30}
        className={`${classes.icon} ${className ?? ''}`}
        aria-label={label}
        {...rest}
      >
        <Icon size={17} />
      </ActionIcon>
    </Tooltip>
  );
}

export function CopyText({ text, label }: { text: string; label?: string }) {
  const t = uiTexts.use();
  const { copy, copied } = useClipboard();
  const Icon = copied ? Check : Copy;
  return (
    <Button variant="default" leftSection={<Icon size={15} />} onClick={() => copy(text)}>
      {copied ? t.copied : (label ?? t.copy)}
    </Button>
  );
}

/** A view: a bar of controls that stays, above a body that scrolls. */
export function View({ bar, children }: { bar?: ReactNode; children: ReactNode }) {
  return (
    <div className={classes.view}>
      {bar && <Bar>{bar}</Bar>}
      <div className={classes.body} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}

export function Bar({ children }: { children: ReactNode }) {
  return <div className={classes.bar}>{children}</div>;
}

/** A titled card. Its `actions` stand to the right of the title. A `flush` one has no padding, as for a table. */
export function Section(props: { title: string; actions?: ReactNode; flush?: boolean; children: ReactNode }) {
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} className={classes.section}>
      <div className={classes.heading}>
        <h2 id={id}>{props.title}</h2>
        {props.actions}
      </div>
      <div className={props.flush ? undefined : classes.content}>{props.children}</div>
    </div>
  );
}

/** What a view shows while it has nothing: what it is for, and the button that starts it. */
export function Empty(props: { icon: LucideIcon; title: string; text: ReactNode; children?: ReactNode }) {
  return (
    <EmptyState
      className={classes.empty}
      variant="light"
      icon={<props.icon />}
      title={props.title}
      description={props.text}
    >
      {props.children && <EmptyState.Actions>{props.children}</EmptyState.Actions>}
    </EmptyState>
  );
}
