// The small pictures of a gauge. Each repeats a number that stands beside it, so a screen reader needs none.
import classes from './readouts.module.css';

const mostMarks = 14;

/** A mark for each that waits, and an empty one for each more that has waited at once. */
export function Marks({ count, most }: { count: number; most: number }) {
  return (
    <div className={classes.marks} aria-hidden>
      {Array.from({ length: Math.min(mostMarks, Math.max(1, most)) }, (_, index) => (
        <i key={index} data-on={index < count || undefined} />
      ))}
      {count > mostMarks && <span>+{count - mostMarks}</span>}
    </div>
  );
}

/** If it has few `parts`, each can be seen. */
export function Level({ share, parts = 1, isThin }: { share: number; parts?: number; isThin?: boolean }) {
  const count = parts <= 24 ? parts : 1;
  return (
    <div className={classes.level} data-thin={isThin} aria-hidden>
      {Array.from({ length: count }, (_, index) => (
        <div key={index}>
          <div style={{ scale: `${Math.min(1, Math.max(0, share * count - index))} 1` }} />
        </div>
      ))}
    </div>
  );
}

/** A lamp with its words. One that `isOff` is out of service. */
export function State({ isOn, isOff, text }: { isOn?: boolean; isOff?: boolean; text: string }) {
  return (
    <span className={classes.state} data-on={isOn || undefined} data-off={isOff || undefined}>
      {text}
    </span>
  );
}
