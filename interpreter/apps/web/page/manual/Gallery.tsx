// The examples, as cards that open them.
import { Fragment } from 'react';
import { useLanguage } from '../ui/language';
import { captionOf, examples, levels, openAsModel, type Level } from './examples';
import classes from './Manual.module.css';
import { manualTexts } from './texts';

export function Gallery() {
  const t = manualTexts.use();
  return (
    <div className={classes.overview}>
      <h2>{t.examples}</h2>
      <p>{t.aboutExamples}</p>
      {levels.map((level) => (
        <Fragment key={level}>
          <div className={classes.shelf}>
            <h3>{t.levels[level]}</h3>
          </div>
          <ExampleCards level={level} />
        </Fragment>
      ))}
    </div>
  );
}

export function ExampleCards({ level }: { level: Level }) {
  const language = useLanguage();
  const shown = examples.filter((example) => example.level === level);
  return (
    <div className={classes.cards}>
      {shown.map((example) => {
        const [title, description] = captionOf(example, language);
        return (
          <button
            key={example.name}
            className={classes.card}
            data-anchor={example.name}
            onClick={() => openAsModel(example)}
          >
            <b>{title}</b> <span>{description}</span> <code>{example.name}</code>
          </button>
        );
      })}
    </div>
  );
}
