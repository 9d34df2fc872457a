import type { ComponentProps } from 'react';
import { visit } from './visits';

/** Leads to an address in the manual. The browser's own address stays as it is, since its fragment may carry a model. */
export function Link({ to, ...rest }: { to: string } & ComponentProps<'a'>) {
  return (
    <a
      {...rest}
      href="#"
      data-address={to}
      onClick={(event) => {
        event.preventDefault();
        visit(to);
      }}
    />
  );
}
