// An address is a page and perhaps an anchor in it, such as "reference/report.md#queues" or "examples#bank.gps".
import { examples } from './examples';
import { pages } from './pages';

export const home = '';
export const gallery = 'examples';

export function partsOf(address: string): { page: string; anchor: string } {
  const [page = home, anchor = ''] = address.split('#');
  return { page, anchor };
}

/** What a link on `page` names, as a path from the project's folder. */
function pathOf(link: string, page: string): string {
  const { protocol, pathname, hash } = new URL(link, `project:/docs/${page}`);
  return protocol === 'project:' ? pathname.slice(1) + decodeURIComponent(hash) : link;
}

export const pathInDocs = (link: string, page: string) => pathOf(link, page).replace(/^docs\//, '');

/** Where a link on `page` leads, unless that is outside the manual. */
export function addressOf(link: string, page: string): string | undefined {
  const path = pathOf(link, page);
  const example = examples.find(({ name }) => path === `examples/${name}`);
  if (example) {
    return `${gallery}#${example.name}`;
  }
  const address = pathInDocs(link, page);
  return pages.has(partsOf(address).page) ? address : undefined;
}
