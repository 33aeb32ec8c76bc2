// Prints the grammar's questions for 200 random Wikidata property labels, for a reader to judge. SEED picks the sample.
import { join } from 'node:path';
import { Random, readText } from '../src/common/index.ts';
import { realizeUnchecked } from '../src/language/en/grammar.ts';
import { classifyMention } from '../src/language/en/names.ts';
import { createLexeme } from '../src/language/lexeme.ts';
import type { SetPlan } from '../src/language/plan.ts';
import { createName } from '../src/language/signature.ts';
import { fillSlots } from '../src/language/tokens.ts';
import { inferPhrasing, MIN_CONFIDENCE, type ValueKind } from '../src/schema/index.ts';
import type { BenchContext } from './context.ts';

const SAMPLE = 200;
/** Most properties are catalogue identifiers, which are easy to word and never asked about. */
const IDENTIFIER = /\b(ID|identifier|code|URL|username|number$)\b/i;

function writeQuestion(label: string, values: ValueKind, end: 'subject' | 'object'): string | undefined {
  const phrasing = inferPhrasing(label, { values });
  if (phrasing.confidence < MIN_CONFIDENCE) return '(skipped as unclear)';
  const step = {
    lexeme: createLexeme(phrasing),
    end,
    isSingleValued: true,
    isMultiValued: false,
    isReverseSingleValued: true,
  };
  const text = end === 'object' ? 'Alpha' : 'Beta';
  const mention = { text, plural: false, answer: { label: text } };
  const link = { kind: 'link', step, target: createName(mention, 0, classifyMention(mention), []) } as const;
  const set: SetPlan = {
    kind: 'set',
    constraints: [link],
    hasClass: false,
    noun: phrasing.nouns[end],
    isPlural: false,
    isPast: false,
    isMediator: false,
  };
  const [best] = realizeUnchecked({ goal: { kind: 'select' }, set, qualifiers: [], requiresNouns: false, names: [] });
  return best && fillSlots(best.form, [mention]);
}

export async function run({ data, report }: BenchContext): Promise<void> {
  const all = Object.values(
    JSON.parse(await readText(join(data, 'graphs/wikidata-property-labels.json.gz'))) as Record<string, string>,
  );
  const labels = new Random(Number(process.env.SEED ?? 1)).shuffle(all.filter((label) => !IDENTIFIER.test(label)));
  for (const label of labels.slice(0, SAMPLE)) {
    // The file has no values, so only a label's own words can show that they are numbers or dates.
    const values = /^number of /.test(label) ? 'number' : /^date | date$/.test(label) ? 'time' : 'entity';
    report(
      label,
      [writeQuestion(label, values, 'object'), values === 'entity' && writeQuestion(label, values, 'subject')]
        .filter(Boolean)
        .join(' / '),
    );
  }
}
