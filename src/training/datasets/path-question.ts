// PathQuestion's own form (Zhou et al. 2018): the question, its answers and its path, between tabs. A path is
// `entity#relation#entity#...`, perhaps with `#<end>#answer` after it.
import type { Example, SubgraphNode } from '../../common/index.ts';
import { UnconvertibleError } from './unconvertible.ts';

export const isPathQuestion = (line: string): boolean => /^[^\t]*\t[^\t]*\t[^\t#]*#/.test(line);

const parseName = (id: string): string => id.replaceAll('_', ' ').trim();
/** The larger sets write Freebase's `/film/film/genre` as `__film__film__genre`. */
const parsePredicate = (relation: string): string =>
  relation.startsWith('__') ? relation.replaceAll('__', '/') : relation;

export function parsePathQuestion(line: string): Pick<Example, 'question' | 'subgraph'> {
  // A spreadsheet may have put quotes around the cells.
  const [text, , path = ''] = line.split('\t').map((cell) => /^"(.*)"$/.exec(cell)?.[1].replaceAll('""', '"') ?? cell);
  const steps = path.trim().split('#<end>')[0].split('#');
  if (steps.length < 3 || steps.length % 2 === 0 || steps.includes('')) {
    throw new UnconvertibleError('the third column is not a path of the form entity#relation#entity');
  }
  const stops = steps.filter((_, index) => index % 2 === 0);
  const ids = [...new Set(stops)];
  const nodes = ids.map((id): SubgraphNode => ({ id, name: parseName(id), isAnswer: id === stops.at(-1) }));
  const edges = stops.slice(1).map((stop, index) => ({
    subject: ids.indexOf(stops[index]),
    object: ids.indexOf(stop),
    predicate: parsePredicate(steps[2 * index + 1]),
  }));
  return { question: parseName(text).replace(/\s+/g, ' '), subgraph: { nodes, edges } };
}
