// A part of the results that can be folded. A fold that the user has chosen lasts from run to run.
import { ChevronRight } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { create } from 'zustand';
import classes from './Report.module.css';

const useFolds = create<Record<string, boolean>>(() => ({}));

export function Card(props: {
  /** Tells it from the other cards, in any language. */
  name: string;
  title: string;
  count?: number;
  isFolded?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  const isFolded = useFolds((folds) => folds[props.name] ?? props.isFolded);
  return (
    <div role="group" aria-labelledby={id} className={classes.card}>
      <div className={classes.title}>
        <h2>
          <button
            type="button"
            aria-expanded={!isFolded}
            onClick={() => useFolds.setState({ [props.name]: !isFolded })}
          >
            <ChevronRight size={15} />
            <span id={id}>{props.title}</span>
            {props.count !== undefined && <small>{props.count}</small>}
          </button>
        </h2>
        {!isFolded && props.actions}
      </div>
      {!isFolded && props.children}
    </div>
  );
}
