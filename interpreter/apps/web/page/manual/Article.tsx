// A page of the docs, with its own contents and the ways to its neighbours.
import { useLanguage } from '../ui/language';
import classes from './Article.module.css';
import { pagesInOrder, titleOf } from './contents';
import { Link } from './Link';
import { sectionsOf } from './pages';
import { Prose } from './Prose';
import { manualTexts } from './texts';

export function Article({ page }: { page: string }) {
  const t = manualTexts.use();
  const language = useLanguage();
  const index = pagesInOrder.indexOf(page);
  return (
    <div className={classes.layout}>
      <div className={classes.column}>
        {language !== 'en' && <p className={classes.translation}>{titleOf(page, language)}</p>}
        <article className={classes.prose} lang="en">
          <Prose page={page} />
        </article>
        <div className={classes.neighbours}>
          <Neighbour page={pagesInOrder[index - 1]} side="previous" />
          <Neighbour page={pagesInOrder[index + 1]} side="next" />
        </div>
      </div>
      <nav className={classes.outline} aria-label={t.onThisPage}>
        <b>{t.onThisPage}</b>
        {sectionsOf(page).map(({ anchor, title, depth }) => (
          <Link key={anchor} to={`${page}#${anchor}`} data-depth={depth} lang="en">
            {title}
          </Link>
        ))}
      </nav>
    </div>
  );
}

function Neighbour({ page, side }: { page: string | undefined; side: 'previous' | 'next' }) {
  const t = manualTexts.use();
  const language = useLanguage();
  return (
    page && (
      <Link to={page} data-side={side}>
        <span>{t[side]}</span> {titleOf(page, language)}
      </Link>
    )
  );
}
