// Whether distractors resist guessing, and stay wrong when the graph lacks facts.
import { join } from 'node:path';
import { toFoldedWords } from '../src/common/english/index.ts';
import { type Labelled, type Question, Random } from '../src/common/index.ts';
import { type Profile, profileGraph, readGraph, toNTriples } from '../src/index.ts';
import { GuaranteeChecker } from '../test/support/guarantees.ts';
import type { BenchContext } from './context.ts';
import { formatShare, generateUpTo, isCorrect, SEED } from './support/questions.ts';

const HIDDEN_SHARE = 0.1;

/** How often each heuristic picks the correct one of four options. Ties share the credit. */
function measureGuessing(profile: Profile, questions: Question[]): string {
  const scorers: Record<string, (option: Labelled, question: Question) => number> = {
    'most popular': ({ value }) => profile.getDegree(profile.graph.terms.findIri(value)) || 0,
    longest: ({ label }) => label.length,
    'most shared words': ({ label }, { question }) =>
      toFoldedWords(label).filter((word) => toFoldedWords(question).includes(word)).length,
  };
  const figures = Object.entries(scorers).map(([name, score]) => {
    const credits = questions.map((question) => {
      const options = question.choices ?? [];
      const maxScore = Math.max(...options.map((option) => score(option, question)));
      const picked = options.filter((option) => score(option, question) === maxScore);
      return picked.filter(({ value }) => isCorrect(question, value)).length / picked.length;
    });
    return `${name} ${formatShare(credits)}`;
  });
  return figures.join(', ');
}

/** Makes options from a graph that lacks some facts, and asks the whole graph whether they are true. */
async function measureFalseNegatives(profile: Profile): Promise<string> {
  const triples = [...toNTriples(profile.graph)].join('');
  const asked = new Set(profile.directedPredicates.map(({ predicate }) => `<${predicate.statistics.iri}>`));
  const random = new Random(SEED);
  const kept = triples.split('\n').filter((line) => !asked.has(line.split(' ', 2)[1]) || !random.chance(HIDDEN_SHARE));
  const partial = profileGraph(await readGraph({ name: 'part.nt', content: kept.join('\n') }));
  const checker = new GuaranteeChecker(triples);
  const outcomes = (await generateUpTo(partial, { count: 3000, choices: 4 })).flatMap((question) => {
    const trueValues = checker.selectValues(question.sparql);
    return (question.choices ?? [])
      .filter(({ value }) => !isCorrect(question, value))
      .map(({ value }) => trueValues.includes(value));
  });
  return formatShare(outcomes, 2);
}

export async function run({ data, report }: BenchContext): Promise<void> {
  for (const name of ['wikidata-27k.nt.gz', 'music.ttl.gz']) {
    const profile = profileGraph(await readGraph(join(data, 'graphs', name)));
    report(
      `${name}: guessing, by chance 25%`,
      measureGuessing(profile, await generateUpTo(profile, { count: 2000, choices: 4 })),
    );
    report(`${name}: distractors that hidden facts make true`, await measureFalseNegatives(profile));
  }
}
