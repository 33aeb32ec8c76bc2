// The folded pattern as a set of words. A node gives its slot and its name's words, an edge its predicate's words;
// marks tell each word what it belongs to. Since predicates are spelt out, unseen ones can be worded too.
import type { Subgraph } from '../../common/index.ts';
import { add, type Tensor } from '../nn/index.ts';
import { type FoldedSubgraph, findPathToAnswer, foldSubgraph } from './fold.ts';
import type { Layers } from './layers.ts';
import type { Settings } from './settings.ts';
import type { Encoding, Source, SourceRow } from './source.ts';
import { BOUNDARY, extractPredicateWords, SLOT_COUNT, SLOTS, tokenizeText, UNKNOWN } from './tokens.ts';

const MAX_ROWS = 96;
const MAX_WORDS = { name: 10, answer: 4, property: 8, domain: 3 };
const ROLES = ['slot', 'unnamed', 'name', 'property', 'domain'] as const;

/** How many values each kind of mark has. Larger values share the last. */
const MARK_SIZES = {
  role: ROLES.length,
  node: SLOT_COUNT,
  subject: SLOT_COUNT,
  object: SLOT_COUNT,
  distance: 6,
  objectDistance: 6,
  position: MAX_WORDS.name,
  isLast: 1,
  isAnswer: 1,
  isPlural: 1,
  isLeaf: 1,
  stepsFromStart: 5,
  stepsToEnd: 5,
};
type MarkKind = keyof typeof MARK_SIZES;
/** `false` sets no mark of a kind, so a yes-or-no kind is `condition && 0`. */
type Marks = Partial<Record<MarkKind, number | false>>;

const MARK_OFFSETS = {} as Record<MarkKind, number>;
let markCount = 0;
for (const kind of Object.keys(MARK_SIZES) as MarkKind[]) {
  MARK_OFFSETS[kind] = markCount;
  markCount += MARK_SIZES[kind];
}

function listMarks(marks: Marks): number[] {
  return (Object.entries(marks) as [MarkKind, number | false][]).flatMap(([kind, value]) =>
    value === false ? [] : [MARK_OFFSETS[kind] + Math.min(value, MARK_SIZES[kind] - 1)],
  );
}

function buildWordRows(words: string[], role: (typeof ROLES)[number], marks: Marks, predicate = UNKNOWN): SourceRow[] {
  return words.map((word, position) => ({
    symbols: [word, predicate],
    marks: listMarks({ ...marks, role: ROLES.indexOf(role), position, isLast: position === words.length - 1 && 0 }),
    copy: role === 'unnamed' ? undefined : word,
    optional: role === 'name' ? [0] : [1],
  }));
}

/** The nodes in the order of their slots: a path's start, then by distance from the answer. */
function orderSlots({ nodes }: FoldedSubgraph, start?: number): number[] {
  const rank = (node: number): number => (node === start ? -1 : Math.min(nodes[node].distance, nodes.length));
  return [...nodes.keys()].sort((a, b) => rank(a) - rank(b)).slice(0, SLOT_COUNT);
}

function read(subgraph: Subgraph, { answerEncoding }: Settings): Source {
  const unmarked = (): Subgraph['nodes'] => subgraph.nodes.map((node) => ({ ...node, isAnswer: false }));
  const folded = foldSubgraph(answerEncoding ? subgraph : { ...subgraph, nodes: unmarked() });
  const { nodes, edges } = folded;
  const path = findPathToAnswer(folded);
  const slots = orderSlots(folded, path?.[0].subject);

  const rows: SourceRow[] = [{ symbols: [BOUNDARY, UNKNOWN], marks: [] }];
  const nameRows: SourceRow[] = [];
  for (const [slot, node] of slots.entries()) {
    const { name, isAnswer, isPlural, distance } = nodes[node];
    const marks: Marks = {
      node: slot,
      distance,
      isAnswer: isAnswer && 0,
      isPlural: isPlural && 0,
      isLeaf: edges.filter(({ subject, object }) => subject === node || object === node).length === 1 && 0,
      stepsFromStart: node === path?.[0].subject && 0,
    };
    rows.push(...buildWordRows([SLOTS[slot]], name ? 'slot' : 'unnamed', marks));
    nameRows.push(
      ...buildWordRows(tokenizeText(name ?? '').slice(0, MAX_WORDS[isAnswer ? 'answer' : 'name']), 'name', marks),
    );
  }
  for (const [step, { subject, predicate, object }] of (path ?? edges).entries()) {
    if (!slots.includes(subject) || !slots.includes(object)) continue;
    const marks: Marks = {
      subject: slots.indexOf(subject),
      object: slots.indexOf(object),
      distance: nodes[subject].distance,
      objectDistance: nodes[object].distance,
      ...(path && { stepsFromStart: step, stepsToEnd: path.length - 1 - step }),
    };
    const { property, domain } = extractPredicateWords(predicate);
    const newWords = domain.filter((word) => !property.includes(word));
    rows.push(...buildWordRows(property.slice(0, MAX_WORDS.property), 'property', marks, predicate));
    rows.push(...buildWordRows(newWords.slice(-MAX_WORDS.domain), 'domain', marks, predicate));
  }
  return { rows: [...rows, ...nameRows].slice(0, MAX_ROWS), names: slots.map((node) => nodes[node].name ?? '') };
}

function embed(layers: Layers, [words, predicates]: Tensor[], marks: Tensor): Tensor {
  return add(layers.lookUp('words', words), layers.lookUp('predicates', predicates), layers.marks('marks', marks));
}

export const wordEncoding: Encoding = { columns: ['words', 'predicates'], markCount, copies: true, read, embed };
