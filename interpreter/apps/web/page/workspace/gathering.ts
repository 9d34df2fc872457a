// Gathers the texts in what the user has chosen or dropped: files, folders and zip archives.
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { maxFileMegabytes, maxFiles, maxTotalMegabytes, megabyte } from './limits';
import { endingOf, freeName, safeName } from './names';
import { likelyEncoding, readFile } from './reading';
import type { ModelFile } from './workspace';

export interface Offered {
  path: string;
  file: Blob;
}

export interface Refused {
  name: string;
  reason: 'tooLarge' | 'document' | 'simulation' | 'archive' | 'damagedZip' | 'notText' | 'unreadable';
  /** The interpreter's own words. */
  detail?: string;
}

/** Nothing is opened then, since a part of a folder may be a part of a model. */
export class TooMuch extends Error {}

const refusedEndings: [RegExp, Refused['reason']][] = [
  [/^\.(docx?|odt|pages|pdf|xlsx?|ods|pptx?)$/i, 'document'],
  [/^\.sim$/i, 'simulation'],
  [/^\.(zip|rar|7z|gz|tar)$/i, 'archive'],
];

/** What a system leaves in a folder, and the user does not see. */
export const isHidden = (path: string) => /(^|\/)(\.[^./]|~\$|__MACOSX(\/|$)|Thumbs\.db$|desktop\.ini$)/i.test(path);

// ---- Folders

async function* filesInEntry(entry: FileSystemEntry): AsyncGenerator<Offered> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield { path: entry.fullPath, file };
    return;
  }
  const listing = (entry as FileSystemDirectoryEntry).createReader();
  const readBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => listing.readEntries(resolve, reject));
  for (let batch = await readBatch(); batch.length > 0; batch = await readBatch()) {
    for (const child of batch.filter(({ name }) => !isHidden(name))) {
      yield* filesInEntry(child);
    }
  }
}

async function* filesInHandle(folder: FileSystemDirectoryHandle, path: string): AsyncGenerator<Offered> {
  for await (const child of folder.values()) {
    if (!isHidden(child.name)) {
      const below = `${path}/${child.name}`;
      yield* child.kind === 'file' ? [{ path: below, file: await child.getFile() }] : filesInHandle(child, below);
    }
  }
}

// Only Chromium has handles. It cannot read a folder's entries when the page has been opened from a disk.
const handleOf = (item: DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemDirectoryHandle> }) =>
  item.getAsFileSystemHandle?.();

/** To be called during the drop, after which the browser takes the items away. */
export function droppedFiles(transfer: DataTransfer): AsyncIterable<Offered> {
  const items = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? { entry, handle: handleOf(item) } : { file: item.getAsFile() };
  });
  return (async function* () {
    for (const { entry, handle, file } of items) {
      if (entry) {
        yield* handle ? filesInHandle(await handle, entry.name) : filesInEntry(entry);
      } else if (file) {
        yield { path: file.name, file };
      }
    }
  })();
}

// ---- Reading

// Windows writes the names in a zip in the code page of DOS, and a Mac in UTF-8. Neither says so.
function nameInZip(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  return name.includes('\uFFFD') && likelyEncoding() === 'CP1251' ? new TextDecoder('ibm866').decode(bytes) : name;
}

export class Gathering {
  readonly files: ModelFile[] = [];
  readonly refused: Refused[] = [];
  #count = 0;
  #size = 0;

  /** Rejects with TooMuch. */
  async add({ path, file }: Offered): Promise<void> {
    const isZip = endingOf(path).toLowerCase() === '.zip';
    if (isZip && file.size > maxTotalMegabytes * megabyte) {
      throw new TooMuch();
    }
    if (isZip || this.#admit(path, file.size)) {
      const buffer = await file.arrayBuffer().catch(() => this.#refuse(path, 'unreadable'));
      if (buffer) {
        await (isZip ? this.#unzip(path, new Uint8Array(buffer)) : this.#read(path, new Uint8Array(buffer)));
      }
    }
  }

  #refuse(path: string, reason: Refused['reason'], detail?: string): undefined {
    this.refused.push({ name: safeName(path), reason, detail });
  }

  #admit(path: string, size: number): boolean {
    const reason =
      refusedEndings.find(([endings]) => endings.test(endingOf(path)))?.[1] ??
      (size > maxFileMegabytes * megabyte ? 'tooLarge' : undefined);
    if (reason) {
      this.#refuse(path, reason);
    } else {
      this.#size += size;
    }
    if (++this.#count > maxFiles || this.#size > maxTotalMegabytes * megabyte) {
      throw new TooMuch();
    }
    return !reason;
  }

  async #read(path: string, bytes: Uint8Array): Promise<void> {
    const taken = this.files.map(({ name }) => name);
    try {
      this.files.push(await readFile(freeName(safeName(path), taken), bytes));
    } catch (error) {
      this.#refuse(path, 'notText', (error as Error).message);
    }
  }

  // Each archive is a folder of its own. An entry is judged by its stated size, beyond which it is not unpacked.
  async #unzip(path: string, bytes: Uint8Array): Promise<void> {
    const filter = ({ name, size, originalSize }: UnzipFileInfo) =>
      !/[/\\]$/.test(name) && !isHidden(name) && this.#admit(name, Math.max(size, originalSize));
    let entries: Record<string, Uint8Array> = {};
    try {
      entries = unzipSync(bytes, { filter, filenameDecoder: nameInZip });
    } catch (error) {
      if (error instanceof TooMuch) {
        throw error;
      }
      this.#refuse(path, 'damagedZip');
    }
    for (const [name, content] of Object.entries(entries)) {
      await this.#read(`${path}/${name}`, content);
    }
  }
}
