// The forms in which a model is stored and linked to. Each is a promise: all later releases must read it. So a change
// gets the next number and a schema of its own, whose transform brings the older form up to date.
import * as z from 'zod/mini';
import { maxFiles } from './limits';
import type { Model } from './workspace';

export const presentFormat = 1;

const fileFields = { name: z.string(), text: z.string(), kind: z.optional(z.enum(['data', 'report'])) };
const kept = z.record(z.string(), z.unknown());

// ---- In the browser's database

const storedFile = z.object({
  ...fileFields,
  original: z.optional(z.object({ bytes: z.instanceof(Uint8Array), encoding: z.string(), isGuessed: z.boolean() })),
});
const record1 = z.object({ format: z.literal(1), id: z.string(), files: z.tuple([storedFile], storedFile), kept });
const laterRecord = z.object({ format: z.number().check(z.gt(presentFormat)) });

export const recordOf = (model: Model) => ({ format: presentFormat, ...model });

export function modelInRecord(record: unknown): Model | 'newer' | 'damaged' {
  const { data } = record1.safeParse(record);
  if (data) {
    return { id: data.id, files: data.files, kept: data.kept };
  }
  return laterRecord.safeParse(record).success ? 'newer' : 'damaged';
}

// ---- In a link

const linkedFile = z.object(fileFields);
const linked1 = z.object({ files: z.tuple([linkedFile], linkedFile).check(z.maxLength(maxFiles)), kept });

export const linkedFormOf = (model: Model) => ({
  files: model.files.map(({ name, text, kind }) => ({ name, text, kind })),
  kept: model.kept,
});

/** Throws if it is damaged. */
export const modelInLinkedForm = (form: unknown): Omit<Model, 'id'> => linked1.parse(form);
