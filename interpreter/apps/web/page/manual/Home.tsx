// The first page of the manual: the contents, and the simplest examples.
import { Button } from '@mantine/core';
import {
  ArrowRight,
  Blocks,
  BookOpen,
  Braces,
  ChartColumn,
  GraduationCap,
  SquareTerminal,
  Waypoints,
} from 'lucide-react';
import licences from 'virtual:licences';
import { download } from '../ui/download';
import { useLanguage } from '../ui/language';
import { gallery } from './addresses';
import { chapters, titleOf } from './contents';
import { ExampleCards } from './Gallery';
import { Link } from './Link';
import classes from './Manual.module.css';
import { manualTexts } from './texts';

const icons = {
  start: GraduationCap,
  language: Braces,
  blocks: Blocks,
  running: ChartColumn,
  nets: Waypoints,
  terminal: SquareTerminal,
  other: BookOpen,
};

export function Home() {
  const t = manualTexts.use();
  const [first, ...others] = chapters.map((chapter) => <ChapterCard key={chapter.name} {...chapter} />);
  return (
    <div className={classes.overview}>
      <h2>{t.manual}</h2>
      <p>{t.introduction}</p>
      {first}
      <div className={classes.shelf}>
        <h3>{t.examples}</h3>
        <Link to={gallery}>
          {t.allExamples} <ArrowRight size={14} />
        </Link>
      </div>
      <ExampleCards level="basic" />
      {others}
      <Button variant="subtle" size="xs" onClick={() => download('licences.txt', licences)}>
        {t.licences}
      </Button>
    </div>
  );
}

function ChapterCard({ name, pages }: (typeof chapters)[number]) {
  const t = manualTexts.use();
  const language = useLanguage();
  const Icon = icons[name];
  return (
    <div className={classes.chapter}>
      <h3>
        <Icon size={16} /> {t.chapters[name]}
      </h3>
      <ul>
        {pages.map((page) => (
          <li key={page}>
            <Link to={page}>{titleOf(page, language)}</Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
