// The Manual view: a bar to move and search with, above the home page, the gallery or a page of the docs.
import { Menu } from '@mantine/core';
import { ArrowLeft, ArrowRight, House, TableOfContents } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { Bar, IconButton } from '../ui/parts';
import { gallery, home, partsOf } from './addresses';
import { Article } from './Article';
import { Gallery } from './Gallery';
import { Home } from './Home';
import classes from './Manual.module.css';
import { pages, sectionsOf } from './pages';
import { goBack, goForward, scrollPositions, useManual, visit, type Visit } from './visits';
import { SearchBox } from './SearchBox';
import { manualTexts } from './texts';

export function ManualView() {
  const t = manualTexts.use();
  const present = useManual((manual) => manual.present);
  const canGoBack = useManual((manual) => manual.earlier.length > 0);
  const canGoForward = useManual((manual) => manual.later.length > 0);
  const { page } = partsOf(present.address);
  return (
    <div className={classes.manual}>
      <Bar>
        <div className={classes.moves}>
          <IconButton icon={ArrowLeft} label={t.back} disabled={!canGoBack} onClick={goBack} />
          <IconButton icon={ArrowRight} label={t.forward} disabled={!canGoForward} onClick={goForward} />
          <IconButton icon={House} label={t.contents} onClick={() => visit(home)} />
        </div>
        <SearchBox />
        <SectionMenu page={page} />
      </Bar>
      <Scroller present={present}>
        {page === gallery ? <Gallery /> : pages.has(page) ? <Article key={page} page={page} /> : <Home />}
      </Scroller>
    </div>
  );
}

function SectionMenu({ page }: { page: string }) {
  const t = manualTexts.use();
  const sections = sectionsOf(page);
  return (
    <Menu position="bottom-end" withinPortal={false} returnFocus={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <IconButton icon={TableOfContents} label={t.onThisPage} disabled={sections.length === 0} />
      </Menu.Target>
      <Menu.Dropdown className={classes.sectionMenu} lang="en">
        {sections.map(({ anchor, title, depth }) => (
          <Menu.Item key={anchor} data-depth={depth} onClick={() => visit(`${page}#${anchor}`)}>
            {title}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

/** A new visit begins at its anchor. An earlier one goes on where the reader left it. */
function Scroller({ present, children }: { present: Visit; children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller) {
      return;
    }
    const target = scroller.querySelector<HTMLElement>(
      `[data-anchor="${CSS.escape(partsOf(present.address).anchor)}"]`,
    );
    const position = scrollPositions.get(present);
    scroller.scrollTop = position ?? 0;
    if (position === undefined) {
      target?.scrollIntoView({ block: target.matches('tr, button') ? 'center' : 'start' });
      (target ?? scroller).focus({ preventScroll: true });
      scrollPositions.set(present, scroller.scrollTop);
    }
    target?.setAttribute('aria-current', 'location');
    return () => target?.removeAttribute('aria-current');
  }, [present]);
  return (
    <div
      ref={ref}
      className={classes.scroller}
      tabIndex={0}
      onScroll={(event) => scrollPositions.set(present, event.currentTarget.scrollTop)}
    >
      {children}
    </div>
  );
}
