// The Markdown of a page, as elements.
import { Button } from '@mantine/core';
import { FileCode } from 'lucide-react';
import { memo } from 'react';
import Markdown, { type Components, type ExtraProps } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useLanguage } from '../ui/language';
import { addressOf, pathInDocs } from './addresses';
import classes from './Article.module.css';
import { ColouredModel } from './ColouredModel';
import { openAsModel } from './examples';
import { Link } from './Link';
import { drawings, pages, rowAnchor, sectionsOf } from './pages';
import { manualTexts } from './texts';

type Node = ExtraProps['node'];

export const Prose = memo(function Prose({ page }: { page: string }) {
  return (
    <Markdown remarkPlugins={[remarkGfm]} components={componentsFor(page)} skipHtml>
      {pages.get(page)}
    </Markdown>
  );
});

const lineOf = (node: Node) => node?.position?.start.line ?? 0;

function componentsFor(page: string): Components {
  const anchorAbove = (node: Node) => sectionsOf(page).findLast(({ line }) => line <= lineOf(node))?.anchor;
  const heading =
    (Tag: 'h2' | 'h3' | 'h4' | 'h5'): Components['h1'] =>
    ({ node, children }) => (
      <Tag data-anchor={anchorAbove(node)} tabIndex={-1}>
        {children}
      </Tag>
    );
  return {
    // The workbench has the h1.
    h1: heading('h2'),
    h2: heading('h3'),
    h3: heading('h4'),
    h4: heading('h5'),
    a: ({ href = '', children }) => {
      const address = addressOf(href, page);
      return address === undefined ? children : <Link to={address}>{children}</Link>;
    },
    img: ({ src = '', alt }) => {
      const drawing = drawings.get(pathInDocs(src, page));
      return drawing && <img src={drawing} alt={alt} />;
    },
    table: ({ children }) => (
      <div className={classes.table} tabIndex={0}>
        <table>{children}</table>
      </div>
    ),
    th: ({ children, style }) => (children ? <th style={style}>{children}</th> : <td />),
    tr: ({ node, children }) => (
      <tr data-anchor={rowAnchor(lineOf(node))} tabIndex={-1}>
        {children}
      </tr>
    ),
    pre: ({ node }) => <Fence {...fenceIn(node)} name={`${anchorAbove(node) ?? 'model'}.gps`} />,
  };
}

function fenceIn(pre: Node): { kind: string; text: string } {
  const code = pre?.children.find((child) => child.type === 'element');
  return {
    kind: String(code?.properties.className).replace('language-', ''),
    text: code?.children.find((child) => child.type === 'text')?.value ?? '',
  };
}

/** A `gps` fence is a whole model, and an `output` fence is what the model above it prints. */
function Fence({ kind, text, name }: { kind: string; text: string; name: string }) {
  const t = manualTexts.use();
  const language = useLanguage();
  return (
    <div className={classes.fence} data-kind={kind}>
      {kind === 'gps' && (
        <div className={classes.caption} lang={language}>
          {t.model}
          <Button
            variant="default"
            size="compact-xs"
            leftSection={<FileCode size={14} />}
            onClick={() => openAsModel({ name, text })}
          >
            {t.openAsModel}
          </Button>
        </div>
      )}
      {kind === 'output' && (
        <div className={classes.caption} lang={language}>
          {t.output}
        </div>
      )}
      <pre tabIndex={0}>{kind === 'gps' ? <ColouredModel key={text} text={text} /> : text}</pre>
    </div>
  );
}
