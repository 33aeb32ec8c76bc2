import * as fc from 'fast-check';
import { generate, profileGraph, readGraph, TooFewQuestionsError, toNTriples } from '../../src/index.ts';
import { GuaranteeChecker } from './guarantees.ts';

export const PREFIXES = `@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n`;

export const readTurtle = (turtle: string) => readGraph({ name: 'graph.ttl', content: PREFIXES + turtle });
export const profileTurtle = async (turtle: string, options = {}) => profileGraph(await readTurtle(turtle), options);
export const createChecker = (graph) => new GuaranteeChecker([...toNTriples(graph)].join(''));

/** `options.count` questions, or all that exist if there are fewer. */
export async function generateUpTo(source, options = {}) {
  const questions = [];
  try {
    for await (const question of generate(source, { count: 1000, ...options })) questions.push(question);
  } catch (error) {
    if (!(error instanceof TooFewQuestionsError)) throw error;
  }
  return questions;
}

/** Maps each wording that eight seeds generate from a tiny graph to its answers. */
export async function collectWordings(turtle: string, options = {}) {
  const { lexicon, lang, annotations, ...rest } = options;
  const profile = await profileTurtle(turtle, { lexicon, lang, annotations });
  const found = {};
  for (let seed = 1; seed <= 8; seed++) {
    for (const { question, answers } of await generateUpTo(profile, {
      writer: 'template',
      seed,
      complete: true,
      ...rest,
    })) {
      found[question] = answers
        .map(({ label }) => label)
        .sort()
        .join('; ');
    }
  }
  return found;
}

const SYLLABLES = ['ka', 'lo', 'mir', 'ten', 'vu', 'zor', 'bex', 'dun'];
const LINKS = ['bornIn', 'memberOf', 'borders', 'capital', 'treats', 'foundedBy', 'likes'];
const TYPES = ['City', 'Person', 'Company'];

/** Small dense graphs with edge cases: shared and nested names, blank nodes, inverses, missing values and null markers. */
export const graphArbitrary = fc.integer({ min: 8, max: 40 }).chain((size) => {
  const node = fc.integer({ min: 0, max: size - 1 });
  const word = fc
    .array(fc.constantFrom(...SYLLABLES), { minLength: 2, maxLength: 3 })
    .map((parts) => parts.join('').replace(/^./, (c) => c.toUpperCase()));
  const entity = fc.record({
    name: fc.option(fc.array(word, { minLength: 1, maxLength: 2 }), { freq: 12 }),
    homonymIndex: node,
    homonymRoll: fc.integer({ min: 0, max: 7 }),
    type: fc.option(fc.constantFrom(...TYPES), { freq: 8 }),
    height: fc.option(
      fc.oneof(
        fc.integer({ min: 1, max: 60 }),
        fc.integer({ min: 1, max: 9000 }).map((n) => n / 4),
      ),
      { freq: 8 },
    ),
    founded: fc.option(fc.date({ min: new Date('1800-01-01'), max: new Date('2020-01-01'), noInvalidDate: true }), {
      freq: 8,
    }),
    color: fc.constantFrom('red', 'Red', 'blue', 'green', 'blue, green', 'unknown', 'say "hi"', 'amber', 'teal'),
    active: fc.boolean(),
  });
  const edge = fc.tuple(node, fc.constantFrom(...LINKS), node, fc.integer({ min: 0, max: 9 }));
  return fc
    .tuple(
      fc.array(entity, { minLength: size, maxLength: size }),
      fc.array(edge, { minLength: size, maxLength: 4 * size, size: 'max' }),
    )
    .map(([entities, edges]) => {
      const lines = entities.flatMap(({ name, homonymIndex, homonymRoll, type, height, founded, color, active }, i) => {
        const words = homonymRoll === 0 ? entities[homonymIndex].name : name;
        const facts = [
          words && `rdfs:label "${words.join(' ')}"`,
          type && `a :${type}`,
          height && `:height_m ${height}`,
          founded && `:founded "${founded.toISOString().slice(0, 10)}"^^xsd:date`,
          `:color ${JSON.stringify(color)}`,
          `:active ${active}`,
        ];
        return facts.filter(Boolean).map((fact) => `:n${i} ${fact} .`);
      });
      for (const [from, link, to, roll] of edges) {
        lines.push(`:n${from} :${link} :n${to} .`);
        if (link === 'borders' && roll > 1) lines.push(`:n${to} :borders :n${from} .`);
        if (link === 'capital' && roll > 0) lines.push(`:n${to} :capitalOf :n${from} .`);
        if (link === 'likes') lines.push(`:n${from} :visit [ :host :n${to} ; :rating ${roll + 1} ] .`);
      }
      return lines.join('\n');
    });
});
