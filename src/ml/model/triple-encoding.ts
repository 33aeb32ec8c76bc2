// Section 3.1 of Kumar et al.: one vector for each triple, and no positions.
import type { Subgraph } from '../../common/index.ts';
import { add, columns, concatenate, multiply, type Tensor } from '../nn/index.ts';
import type { Layers } from './layers.ts';
import type { Settings } from './settings.ts';
import { compareText, type Encoding, type Source } from './source.ts';
import { SLOT_COUNT, UNKNOWN } from './tokens.ts';

const MAX_TRIPLES = 128;
/** Each end of a triple is marked with its slot, or as having none; the last two marks tell which ends are answers. */
const END_MARKS = SLOT_COUNT + 1;
const ANSWER_MARKS = 2 * END_MARKS;

export function getEntityWidth({ entityWidth, width }: Settings): number {
  return Math.min(entityWidth, Math.floor((width - 1) / 3));
}

/**
 * The named nodes in the order of their slots. It depends neither on the order of the triples nor on the answers:
 * first come nodes whose edges no other node shares, and of those the ones that no edge enters.
 */
function orderSlots({ nodes, edges }: Subgraph): number[] {
  const incident = nodes.map((): string[] => []);
  for (const { subject, object, predicate } of edges) {
    incident[subject].push(`out ${predicate}`);
    incident[object].push(`in ${predicate}`);
  }
  const keys = incident.map((list) => [...new Set(list)].sort().join('\n'));
  const alike = new Map<string, number>();
  for (const key of keys) alike.set(key, (alike.get(key) ?? 0) + 1);
  const rank = keys.map((key) => 2 * (alike.get(key) as number) + Number(key.startsWith('in ')));
  return [...nodes.keys()]
    .filter((node) => nodes[node].name)
    .sort((a, b) => rank[a] - rank[b] || compareText(keys[a], keys[b]) || compareText(nodes[a].id, nodes[b].id))
    .slice(0, SLOT_COUNT);
}

function read(subgraph: Subgraph, { answerEncoding }: Settings): Source {
  const { nodes, edges } = subgraph;
  const slots = orderSlots(subgraph);
  const getEndMarks = (node: number, end: number): number[] => [
    end * END_MARKS + slots.indexOf(node) + 1,
    ...(answerEncoding && nodes[node].isAnswer ? [ANSWER_MARKS + end] : []),
  ];
  const rows = edges.map(({ subject, predicate, object }) => ({
    symbols: [nodes[subject].id, predicate, nodes[object].id],
    marks: [...getEndMarks(subject, 0), ...getEndMarks(object, 1)],
  }));
  if (rows.length > MAX_TRIPLES) {
    rows.sort((a, b) => compareText(a.symbols.join('\n'), b.symbols.join('\n'))).length = MAX_TRIPLES;
  }
  if (rows.length === 0) rows.push({ symbols: [UNKNOWN, UNKNOWN, UNKNOWN], marks: [] });
  return { rows, names: slots.map((node) => nodes[node].name as string) };
}

function embed(layers: Layers, [subjects, predicates, objects]: Tensor[], marks: Tensor): Tensor {
  const { width, answerEncoding } = layers.settings;
  const entityWidth = getEntityWidth(layers.settings);
  const embedEntity = (ids: Tensor, end: number): Tensor => {
    const vector = layers.lookUp('entities', ids, entityWidth);
    if (!answerEncoding) return vector;
    const isAnswer = columns(marks, ANSWER_MARKS + end, 1);
    return add(vector, multiply(layers.perceptron('answer', isAnswer, entityWidth, entityWidth), isAnswer));
  };
  const triple = concatenate([
    embedEntity(subjects, 0),
    layers.lookUp('predicates', predicates, entityWidth),
    embedEntity(objects, 1),
    // The paper pads the vector with random trainable values. Here the padding belongs to the predicate.
    layers.lookUp('predicates', predicates, width - 3 * entityWidth, 'filling'),
  ]);
  // Without its slot, the decoder could not tell which mask stands for which entity.
  return add(triple, layers.marks('slots', columns(marks, 0, ANSWER_MARKS)));
}

export const tripleEncoding: Encoding = {
  columns: ['entities', 'predicates', 'entities'],
  markCount: ANSWER_MARKS + 2,
  copies: false,
  read,
  embed,
};
