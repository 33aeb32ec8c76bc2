// The built-in lexicon is keyed by label, not IRI, so `dbo:birthPlace`, `schema:birthPlace`, Wikidata's "place of
// birth" and a column of that name share one entry.
import { singularize } from '../../../common/english/index.ts';
import type { Entry, Usage } from '../entry.ts';
import type { Reading } from '../rules/index.ts';
import { adaptEntry } from './fitting.ts';
import { MEASURES } from './measures.ts';
import { PEOPLE } from './people.ts';
import { PLACES } from './places.ts';
import { THINGS } from './things.ts';
import { WORKS } from './works.ts';

const entries = new Map<string, Entry>();
for (const [labels, sentences, details] of [...PEOPLE, ...PLACES, ...WORKS, ...THINGS, ...MEASURES]) {
  const says = sentences.split('; ').map((sentence) => sentence.replace(/\b[XY]\b(:[\w|]+)?/g, '#$&#'));
  for (const label of labels.split('|')) entries.set(label, { says, ...details });
}

/** Takes the rules' reading too, which says whether the label is a noun. */
export function findBuiltInEntry(label: string, usage: Usage, reading: Reading): Entry | undefined {
  const key = label.toLowerCase();
  const bare = key.replace(/^(has|is|was) /, '');
  const isNoun = reading.says[0].startsWith('#Y# is the ');
  // "sponsors" is no plural of "sponsor" where it is a verb, or may be one; and a plural with a number is a count.
  const mayBePlural = usage.values === 'text' || (usage.values === 'entity' && isNoun && !reading.isObscure);
  const entry =
    entries.get(key) ??
    entries.get(bare) ??
    (mayBePlural ? entries.get(bare.replace(/(?<!\S)\S+$/, singularize)) : undefined);
  return entry && adaptEntry(entry, usage, isNoun);
}
