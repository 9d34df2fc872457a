// A model in the fragment of a link: "#model=", the format's number, a point, and JSON after zlib and base64url.
import { strFromU8, strToU8, zlibSync } from 'fflate';
import { linkedFormOf, modelInLinkedForm, presentFormat } from './formats';
import { maxFileMegabytes, megabyte } from './limits';
import type { Model } from './workspace';

const mark = '#model=';

/** Firefox opens no longer address. */
const maxLinkLength = 1_000_000;
const maxUnpackedBytes = maxFileMegabytes * megabyte;

export const carriesModel = (address: string) => address.includes(mark);

/** Nothing if the model is too large for a link. */
export function linkTo(model: Model): string | undefined {
  const json = strToU8(JSON.stringify(linkedFormOf(model)));
  if (json.length > maxUnpackedBytes) {
    return undefined;
  }
  const base64 = btoa(strFromU8(zlibSync(json, { level: 9 }), true));
  const code = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const link = `${location.href.replace(/#.*/, '')}${mark}${presentFormat}.${code}`;
  return link.length > maxLinkLength ? undefined : link;
}

// The browser's own stream checks the sum at the end, and can be stopped before a small link fills the memory.
async function unpacked(code: string): Promise<string | undefined> {
  const packed = strToU8(atob(code.replaceAll('-', '+').replaceAll('_', '/')), true);
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    size += read.value.length;
    if (size > maxUnpackedBytes) {
      await reader.cancel();
      return undefined;
    }
  }
  return new Blob(chunks).text();
}

export async function modelInLink(address: string): Promise<Omit<Model, 'id'> | 'damaged' | 'newer' | 'tooLarge'> {
  // Mail breaks a long line, and a sentence may end in a point.
  const [format, code = ''] = address.slice(address.indexOf(mark) + mark.length).split('.');
  if (Number(format) > presentFormat) {
    return 'newer';
  }
  try {
    const json = await unpacked(decodeURIComponent(code));
    return json === undefined ? 'tooLarge' : modelInLinkedForm(JSON.parse(json));
  } catch {
    return 'damaged';
  }
}
