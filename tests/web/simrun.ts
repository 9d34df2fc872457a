#!/usr/bin/env node
// A plain run of `simrun MODEL [OPTION...]`, but by the page's module and the page's requests. With it, whatever checks
// the native program's reports can check the workbench's. The model has the files of the present folder.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { openModule, type Glue } from '../../interpreter/apps/web/page/interpreter/module.ts';
import type { Message } from '../../interpreter/apps/web/page/interpreter/protocol.ts';
import type { Aim, Entry, Frame, WrittenFiles } from '../../interpreter/apps/web/page/simulation/protocol.ts';

const exitCodes = { done: 0, refused: 1, usage: 2, stopped: 3, limit: 4 };

const built = `${import.meta.dirname}/../../build-web/simrun`;
const glue = createRequire(import.meta.url)(`${built}.cjs`) as Glue;
const answer = await openModule(glue, new WebAssembly.Module(readFileSync(`${built}.wasm`)), () => undefined);

function ask<Answer>(name: string, question: unknown): Answer {
  const reply = answer(name, question);
  if ('refusal' in reply) {
    console.error(`simrun: ${reply.refusal}`);
    process.exit(exitCodes.usage);
  }
  return reply.value as Answer;
}

function print(entries: Entry[]) {
  for (const entry of entries) {
    if (entry.kind === 'message') {
      process.stderr.write(entry.message.rendered);
    } else if (entry.kind === 'line' || entry.kind === 'report') {
      process.stdout.write(entry.kind === 'line' ? `${entry.text}\n` : entry.text);
    }
  }
}

function outcomeOf(messages: Message[]) {
  const has = (severity: Message['severity']) => messages.some((message) => message.severity === severity);
  return has('limit') ? 'limit' : has('error') ? 'refused' : 'done';
}

const model = {
  files: readdirSync('.', { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(name).isFile())
    .map((name) => ({ name, content: readFileSync(name) })),
  arguments: process.argv.slice(2),
};

function check() {
  const { messages } = ask<{ messages: Message[] }>('check', { model });
  messages.forEach((message) => process.stderr.write(message.rendered));
  return outcomeOf(messages);
}

function run() {
  const advance = (aim?: Aim) => ask<Frame>('advance', { aim, seconds: 0.1, wishes: {}, breakpoints: [] });
  ask('begin', { model, date: '', isInteractive: false });
  let frame = advance({ kind: 'end' });
  print(frame.output);
  if (frame.status === 'refused') {
    return outcomeOf(frame.output.flatMap((entry) => (entry.kind === 'message' ? [entry.message] : [])));
  }
  while (['running', 'waiting', 'paused'].includes(frame.status)) {
    frame = advance(frame.status === 'paused' ? { kind: 'end' } : undefined);
    print(frame.output);
  }
  const { hasLostData, output } = ask<WrittenFiles>('writtenFiles', null);
  print(output);
  return frame.status === 'done' && hasLostData ? 'usage' : (frame.status as keyof typeof exitCodes);
}

process.exitCode = exitCodes[model.arguments.includes('--check') ? check() : run()];
