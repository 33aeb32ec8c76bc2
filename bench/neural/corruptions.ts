// How many corrupted wordings the faithfulness check rejects, and how many correct ones it accepts.

import { Random } from '../../src/common/index.ts';
import { recoverInstance } from '../../src/generate/instances/recover.ts';
import { getLexeme, type Lexeme } from '../../src/language/lexeme.ts';
import { listUncheckedWordings, splitScope } from '../../src/language/neural/draft.ts';
import { NeuralWriter } from '../../src/language/neural/index.ts';
import { createSiblingFinder, listNearMisses } from '../../src/language/neural/near-misses.ts';
import { planForRewriting } from '../../src/language/neural/writer.ts';
import type { Profile } from '../../src/schema/index.ts';
import { generateQuestions } from './graphs.ts';

export const FAITHFUL = 'faithful';
export type Verdicts = Map<string, boolean[]>;

const OPPOSITES = [
  ['highest', 'lowest'],
  ['higher', 'lower'],
  ['most', 'fewest'],
  ['more', 'less'],
  ['after', 'before'],
  ['earlier', 'later'],
].flatMap((pair) => [pair, pair.toReversed()]);

function listTextCorruptions(text: string, name: string | undefined, answer: string): [string, string][] {
  const opposite = OPPOSITES.find(([word]) => text.includes(` ${word} `));
  return [
    ['constraint invented', text.replace(/\?$/, ' in the first season?')],
    ['negated', text.replace(/ (is|are|was|were|does|did) /, ' $1 not ')],
    ['answer added', text.replace(/\?$/, `, like ${answer}?`)],
    ['name replaced', name ? text.replace(name, 'Zanzibar') : text],
    ['order flipped', opposite ? text.replace(` ${opposite[0]} `, ` ${opposite[1]} `) : text],
    ['count turned into a list', text.replace(/how many/i, 'which')],
    ['scope dropped', splitScope(text).question],
  ];
}

/** Adds to `verdicts`, by kind of wording, whether the check accepted it. */
export async function corrupt(profile: Profile, count: number, seed: number, verdicts: Verdicts): Promise<void> {
  const random = new Random(seed);
  const lexemes = profile.predicates.filter(({ skipReason: skipped }) => !skipped).map(getLexeme);
  const writer = await NeuralWriter.load(profile.predicates);
  const alike = createSiblingFinder(lexemes);
  const listSiblings = (own: Lexeme): Lexeme[] => {
    const others = lexemes.filter(({ label, valueKind }) => valueKind === own.valueKind && label !== own.label);
    return [...alike(own).slice(0, 1), ...random.shuffle(others).slice(0, 1)];
  };
  for (const question of await generateQuestions(profile, { count, seed, writer: 'grammar' })) {
    const request = recoverInstance(profile, question);
    const planned = request && planForRewriting(request);
    if (!request || !planned) continue;
    const { scope } = splitScope(question.question);
    const addScope = (text = ''): string => (scope ? scope + text.charAt(0).toLowerCase() + text.slice(1) : text);
    const faithful = new Set(listUncheckedWordings(planned).map((text) => addScope(text)));
    faithful.add(question.question);
    const wordings = listTextCorruptions(question.question, question.mentions[0]?.label, question.answers[0].label);
    for (const [typo, miss] of listNearMisses(planned.plan, listSiblings)) {
      const [text] = listUncheckedWordings({ ...planned, plan: miss });
      if (text) wordings.push([typo, addScope(text)]);
    }
    // A corruption that equals a correct wording is skipped.
    const wrong = wordings.filter(([, text]) => !faithful.has(text));
    const right = [...faithful].filter((text) => text !== question.question).map((text) => [FAITHFUL, text]);
    for (const [kind, text] of [...wrong, ...right]) {
      const accepted = await writer.accepts(request, question.question, text);
      if (!verdicts.get(kind)?.push(accepted)) verdicts.set(kind, [accepted]);
    }
  }
}
