// Runs questions' Cypher on Kuzu, which is filled from a property graph's own nodes and edges, not from Querist's RDF.
import { createRequire } from 'node:module';
import type { Question } from '../../src/common/index.ts';

type Properties = Record<string, string | number | boolean | string[]>;
export interface PropertyGraph {
  nodes: { id: string; label: string; properties: Properties }[];
  edges: { from: string; to: string; label: string; properties: Properties }[];
}

/** From APOC's JSON Lines. */
export function parseApoc(text: string): PropertyGraph {
  const records = text
    .trim()
    .split('\n')
    .map((line) => ({ properties: {}, ...JSON.parse(line) }));
  return {
    nodes: records.filter(({ type }) => type === 'node').map((node) => ({ ...node, label: node.labels[0] })),
    edges: records
      .filter(({ type }) => type !== 'node')
      .map((edge) => ({ ...edge, from: edge.start.id, to: edge.end.id })),
  };
}

/** JSON, but with control characters as they are: Kuzu does not expand their escapes. */
const serialize = (value: unknown) =>
  JSON.stringify(value).replace(/(?<!\\)\\u00([01][\da-f])/g, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );

const quoteName = (name: string) => `\`${name}\``;

const listGroups = <Item>(items: Item[], getKey: (item: Item) => string) => [...Map.groupBy(items, getKey)];

function inferColumns(elements: { properties: Properties }[]) {
  return listGroups(
    elements.flatMap(({ properties }) => Object.entries(properties)),
    ([key]) => key,
  ).map(([key, entries]) => {
    const [[, first]] = entries;
    if (typeof first === 'number')
      return { key, type: entries.every(([, value]) => Number.isInteger(value)) ? 'INT64' : 'DOUBLE' };
    return { key, type: Array.isArray(first) ? 'STRING[]' : typeof first === 'boolean' ? 'BOOLEAN' : 'STRING' };
  });
}

export async function openKuzu({ nodes, edges }: PropertyGraph) {
  const kuzu = createRequire(import.meta.url)('kuzu-wasm/nodejs/sync');
  await kuzu.init();
  const connection = new kuzu.Connection(new kuzu.Database(':memory:', 2 ** 30));
  const run = (cypher: string): Record<string, unknown>[] => {
    const result = connection.query(cypher);
    try {
      if (!result.isSuccess()) throw new Error(result.getErrorMessage());
      return result.getAllObjects();
    } finally {
      result.close();
    }
  };
  const formatLiteral = (value: unknown, type: string) =>
    value === undefined ? `CAST(NULL AS ${type})` : `CAST(${serialize(value)} AS ${type})`;
  const copyRows = (table: string, rows: string[][], options = '') => {
    for (let start = 0; start < rows.length; start += 500) {
      const structs = rows.slice(start, start + 500).map((row) => `{${row.map((value, i) => `c${i}: ${value}`)}}`);
      run(
        `COPY ${quoteName(table)} FROM (UNWIND [${structs}] AS row RETURN ${rows[0].map((_, i) => `row.c${i}`)}) ${options}`,
      );
    }
  };
  const declareColumns = (columns: ReturnType<typeof inferColumns>) =>
    columns.map(({ key, type }) => `, ${quoteName(key)} ${type}`).join('');
  const formatValues = (columns: ReturnType<typeof inferColumns>, properties: Properties) =>
    columns.map(({ key, type }) => formatLiteral(properties[key], type));

  for (const [label, own] of listGroups(nodes, (node) => node.label)) {
    const columns = inferColumns(own);
    run(`CREATE NODE TABLE ${quoteName(label)}(nodeKey STRING PRIMARY KEY${declareColumns(columns)})`);
    copyRows(
      label,
      own.map(({ id, properties }) => [`'${id}'`, ...formatValues(columns, properties)]),
    );
  }
  const labels = new Map(nodes.map(({ id, label }) => [id, label]));
  for (const [label, own] of listGroups(edges, (edge) => edge.label)) {
    const columns = inferColumns(own);
    const pairs = listGroups(own, ({ from, to }) => `${labels.get(from)}\n${labels.get(to)}`).map(([ends, some]) => ({
      ends: ends.split('\n'),
      some,
    }));
    run(
      `CREATE REL TABLE ${quoteName(label)}(${pairs.map(({ ends }) => `FROM ${quoteName(ends[0])} TO ${quoteName(ends[1])}`)}${declareColumns(columns)})`,
    );
    for (const { ends, some } of pairs)
      copyRows(
        label,
        some.map(({ from, to, properties }) => [`'${from}'`, `'${to}'`, ...formatValues(columns, properties)]),
        `(from='${ends[0]}', to='${ends[1]}')`,
      );
  }

  /** Undefined if the question's Cypher returns exactly its answers. */
  const findCypherMismatch = ({ cypher, answers, question }: Question) => {
    if (!cypher) return `no Cypher: ${question}`;
    try {
      const found = run(cypher).map(({ answer }) => (answer as { nodeKey?: string })?.nodeKey ?? String(answer));
      const matches = ({ value, label, aliases = [], datatype }: Question['answers'][number], text: string) =>
        datatype ? value === text : [label, ...aliases].includes(text) || value.endsWith(`/node/${text}`);
      const agrees =
        answers.every((answer) => found.some((text) => matches(answer, text))) &&
        found.every((text) => answers.some((answer) => matches(answer, text)));
      return agrees ? undefined : `${cypher} gives ${found}, not ${answers.map(({ label }) => label)}`;
    } catch (error) {
      return `${cypher}: ${(error as Error).message}`;
    }
  };
  return { run, findCypherMismatch };
}
