// SimpleQuestions (Bordes et al. 2015): one Freebase fact, and the question that a person wrote for it.
import { join } from 'node:path';
import { FUNCTION_WORDS } from '../../src/common/english/index.ts';
import { type Example, type Fact, forEachLine } from '../../src/common/index.ts';
import { extractPredicateWords, tokenizeText } from '../../src/ml/model/index.ts';

const MAX_WORDS = 12;
/** A word below this share of a predicate's questions adds information that the fact lacks. */
const USUAL_SHARE = 0.1;
const ASKS = /^((in|on|at|to|from|for|of|by) )?(what|which|who|whom|where|when|how) /;

async function readLines(path: string): Promise<string[]> {
  const lines: string[] = [];
  await forEachLine(path, (line) => lines.push(line));
  return lines;
}

/** A question that asks for the fact's object. */
export function createOneFactSubgraph(id: string, [subject, predicate, object]: Fact, question: string): Example {
  const nodes = [subject, object].map((name, index) => ({ id: `${id}-${index}`, name, isAnswer: index === 1 }));
  return { id, subgraph: { nodes, edges: [{ subject: 0, predicate, object: 1 }] }, question };
}

function createExample(id: string, line: string, ...names: string[]): Example {
  const [, path, , question] = line.split('\t');
  // The names come with a type in brackets.
  const [subject, object] = names.map((name) => name.replace(/ \( [^()]* \) ?$/, '').trim());
  return createOneFactSubgraph(id, [subject, path.replace('www.freebase.com', ''), object], question);
}

/** Every question that spells out its subject's name. */
export async function readHumanQuestions(data: string): Promise<Example[]> {
  const readSplit = (name: string): Promise<string[]> => readLines(join(data, 'questions/simplequestions', name));
  const [sources, first, second] = await Promise.all(
    ['src-test.txt.gz', 'annotated_fb_data_test.txt.gz', 'annotated_fb_data_valid.txt.gz'].map(readSplit),
  );
  const named: { kbs: Record<string, [string, string, string[][]]> }[] = JSON.parse(
    (await readSplit('dev.json.gz')).join(''),
  );
  const examples = [
    ...first.map((fact, index) => {
      const [subject, , object] = sources[index].split('\t');
      return createExample(`a${index}`, fact, subject, object);
    }),
    ...second.map((fact, index) => {
      const [subject, , [[, object]]] = named[index].kbs[0];
      return createExample(`b${index}`, fact, subject, object);
    }),
  ];
  return examples.filter(({ subgraph: { nodes }, question }) => {
    const name = tokenizeText(nodes[0].name ?? '').join(' ');
    return name && ` ${tokenizeText(question).join(' ')} `.includes(` ${name} `);
  });
}

/** Keeps real questions that say no more than their fact does, at most `limit` for each predicate. */
export function filterExamples(examples: Example[], limit: number): Example[] {
  const groups = Map.groupBy(examples, ({ subgraph }) => subgraph.edges[0].predicate);
  return [...groups].flatMap(([predicate, group]) => {
    const listWords = ({ subgraph, question }: Example): string[] => {
      const name = tokenizeText(subgraph.nodes[0].name ?? '').join(' ');
      return ` ${tokenizeText(question).join(' ')} `.replace(` ${name} `, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
    };
    const uses = new Map<string, number>();
    for (const example of group)
      for (const word of new Set(listWords(example))) uses.set(word, (uses.get(word) ?? 0) + 1);
    const given = Object.values(extractPredicateWords(predicate)).flat();
    const isGrounded = (word: string): boolean =>
      FUNCTION_WORDS.has(word) ||
      given.some((other) => other.slice(0, 4) === word.slice(0, 4)) ||
      (uses.get(word) ?? 0) >= Math.max(2, USUAL_SHARE * group.length);
    return group
      .filter((example) => {
        const words = listWords(example);
        return ASKS.test(example.question.toLowerCase()) && words.length <= MAX_WORDS && words.every(isGrounded);
      })
      .slice(0, limit)
      .map((example) => ({ ...example, question: example.question.replace(/[\s?.]*$/, '?') }));
  });
}
