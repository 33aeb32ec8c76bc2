// Graph2Seq's JSON Lines, the field's usual form: one subgraph and its question a line.
import * as z from 'zod';
import { type Example, InputError, readJsonLines, type Subgraph } from '../../common/index.ts';

/** The name that marks an unnamed node. */
const UNNAMED = 'none';

const text = z.union([z.string(), z.number()]).transform(String);
const recordSchema = z.object({
  qId: text.nullish(),
  outSeq: z.string().nullish(),
  level: z.string().nullish(),
  answers: z.array(text).nullish(),
  answer_ids: z.array(text).nullish(),
  inGraph: z.object({
    g_node_names: z.record(z.string(), text.nullable()).default({}),
    g_adj: z.record(z.string(), z.record(z.string(), z.union([z.string(), z.array(z.string())]))),
  }),
});

function toSubgraph({ inGraph, answers, answer_ids }: z.output<typeof recordSchema>): Subgraph {
  const subgraph: Subgraph = { nodes: [], edges: [] };
  const indices = new Map<string, number>();
  const getNodeIndex = (id: string, name: string | null = id): number => {
    if (!indices.has(id)) {
      indices.set(id, subgraph.nodes.length);
      subgraph.nodes.push(name?.trim() && name !== UNNAMED ? { id, name, isAnswer: false } : { id, isAnswer: false });
    }
    return indices.get(id) as number;
  };
  for (const [id, name] of Object.entries(inGraph.g_node_names)) getNodeIndex(id, name);
  for (const [subject, objects] of Object.entries(inGraph.g_adj)) {
    for (const [object, predicates] of Object.entries(objects)) {
      // A repeated predicate is kept: it is a path that takes one edge twice.
      for (const predicate of [predicates].flat()) {
        subgraph.edges.push({ subject: getNodeIndex(subject), object: getNodeIndex(object), predicate });
      }
    }
  }
  const ids = new Set(answer_ids);
  const names = new Set(answers?.map((name) => name.toLowerCase()));
  const byId = subgraph.nodes.filter(({ id }) => ids.has(id));
  const exact = new Set(answers);
  const byName = subgraph.nodes.filter(({ id, name }) => exact.has(name ?? id));
  const loosely = subgraph.nodes.filter(
    ({ id, name }) => names.has(id.toLowerCase()) || names.has(name?.toLowerCase() ?? id),
  );
  for (const node of [byId, byName, loosely].find((nodes) => nodes.length) ?? []) node.isAnswer = true;
  return subgraph;
}

/** `location` prefixes error messages; `position` is the id of an example that has none. */
export function toExample(json: unknown, location: string, position: number): Example {
  const repair = 'Each line must be one JSON object with inGraph.g_node_names and inGraph.g_adj.';
  const { data, error } = recordSchema.safeParse(json);
  if (!data)
    throw new InputError(`${location}: ${error.issues[0].path.join('.')}: ${error.issues[0].message}. ${repair}`);
  const example: Example = {
    id: data.qId ?? String(position),
    subgraph: toSubgraph(data),
    question: data.outSeq ?? '',
  };
  if (data.level) example.level = data.level.toLowerCase();
  return example;
}

/** One example for each line that is not blank. Without `outSeq`, the question is empty. */
export async function readExamples(path: string): Promise<Example[]> {
  const examples: Example[] = [];
  for await (const { value, location } of readJsonLines(path))
    examples.push(toExample(value, location, examples.length));
  return examples;
}

/** Each example's question alone. Checking and building the subgraphs would take longer than scoring does. */
export async function readExampleQuestions(path: string): Promise<string[]> {
  const questions: string[] = [];
  for await (const { value, location } of readJsonLines(path)) {
    const question = (value as { outSeq?: unknown } | null)?.outSeq;
    if (typeof question !== 'string' || !question.trim())
      throw new InputError(`${location}: it has no outSeq to score against.`);
    questions.push(question);
  }
  return questions;
}

/** The line that `readExamples` reads back. */
export function formatExample({ id, question, level, subgraph: { nodes, edges } }: Example): string {
  const adjacency: Record<string, Record<string, string[]>> = Object.create(null);
  for (const { subject, object, predicate } of edges) {
    adjacency[nodes[subject].id] ??= Object.create(null);
    const objects = adjacency[nodes[subject].id];
    objects[nodes[object].id] = [...(objects[nodes[object].id] ?? []), predicate];
  }
  const answers = nodes.filter((node) => node.isAnswer);
  const record = {
    qId: id,
    outSeq: question,
    level,
    answers: answers.map((node) => node.name ?? UNNAMED),
    answer_ids: answers.map((node) => node.id),
    inGraph: {
      g_node_names: Object.fromEntries(nodes.map((node) => [node.id, node.name ?? UNNAMED])),
      g_edge_types: Object.fromEntries(edges.map(({ predicate }) => [predicate, predicate])),
      g_adj: adjacency,
    },
  };
  return `${JSON.stringify(record)}\n`;
}

/** Equal for subgraphs with the same facts and answers, in whatever order. */
export function getSubgraphKey({ nodes, edges }: Subgraph): string {
  const facts = edges.map(
    ({ subject, predicate, object }) => `${nodes[subject].id}\t${predicate}\t${nodes[object].id}`,
  );
  const answers = nodes.filter((node) => node.isAnswer).map((node) => node.id);
  return JSON.stringify([facts.sort(), answers.sort()]);
}
