import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toPageMessage } from '../../src/app/web/page-messages.ts';
import { PROJECT_ROOT } from '../support/index.ts';

test.each([
  [
    'a.csv: read as latin1. If letters look wrong, pass --encoding.',
    'a.csv: read as latin1. If letters look wrong, name the character set under Reading options.',
  ],
  [
    'It is unknown. Save it as UTF-8, or name one with --encoding.',
    'It is unknown. Save it as UTF-8, or name the character set under Reading options.',
  ],
  ['Most had too few safe distractors. Lower --choices.', 'Most had too few safe distractors. Ask for fewer options.'],
  [
    'It is elsewhere. Put the context in the file, or pass --remote-contexts to fetch it.',
    'It is elsewhere. Put the context in the file.',
  ],
])('%s', (message, expected) => {
  expect(toPageMessage(message)).toBe(expected);
});

test("no message of the library's readers, schema or validation keeps a flag or a command", () => {
  const files = globSync(`${PROJECT_ROOT}src/{graph,schema,generate/validation}/**/*.ts`);
  const literals = files.flatMap((file) => readFileSync(file, 'utf8').match(/'[^'\n]*'|`[^`\n]*`/g) ?? []);
  const messages = literals.filter((text) => / --[a-z]+/.test(text)).map((text) => text.slice(1, -1));
  expect(messages.length).toBeGreaterThan(10);
  expect(messages.map(toPageMessage).filter((text) => /--[a-z]|`querist/.test(text))).toEqual([]);
});
