import { describe, expect, it } from 'vitest';
import { BASE } from '../../src/graph/index.ts';
import { countNamed, facts, factsOf, read } from './support.ts';

const nodes = [
  { type: 'node', id: '0', labels: ['Movie'], properties: { title: 'Up', released: 2009 } },
  { type: 'node', id: '1', labels: ['Person'], properties: { name: 'Ed' } },
];
const edge = {
  type: 'relationship',
  id: '0',
  label: 'ACTED_IN',
  properties: { roles: ['Carl', 'Old man'] },
  start: { id: '1' },
  end: { id: '0' },
};
const graphMl = (edges: string) => `<graphml>
  <key id="k" for="node" attr.name="labelV"><default>Person</default></key><key id="n" attr.name="name"/>
  <key id="y" attr.name="released" attr.type="int"/><key id="e" for="edge" attr.name="labelE"/>
  <graph edgedefault="directed">${edges}
    <node id="0"><data key="k">Movie</data><data key="title">Up</data><data key="y">2009</data></node>
    <node id="1"><data key="n">Ed</data></node>
  </graph></graphml>`;

it.each<[string, Record<string, string>]>([
  ['APOC JSON Lines', { 'g.json': [...nodes, edge].map((element) => JSON.stringify(element)).join('\n') }],
  ['an APOC array', { 'g.json': JSON.stringify([edge, ...nodes], null, 1) }],
  ['an APOC object', { 'g.json': JSON.stringify({ nodes, rels: [edge] }) }],
  ['APOC maps', { 'g.json': JSON.stringify({ nodes: { ...nodes }, rels: { 0: edge } }) }],
  [
    'APOC CSV',
    {
      'g.csv':
        '_id,_labels,name,released,title,_start,_end,_type,roles\n0,:Movie,,2009,Up,,,,\n1,:Person,Ed,,,,,,\n,,,,,1,0,ACTED_IN,"[""Carl"",""Old man""]"\n',
    },
  ],
  [
    'neo4j-admin CSV',
    {
      'acted_in.csv': ':START_ID(Person),roles:string[],:END_ID(Movie)\n1,Carl;Old man,1\n',
      'films.csv': '1,Up,2009,x\n',
      'films_header.csv': ':ID(Movie),title,released:int,:IGNORE\n',
      'people.csv': ':ID(Person),name,:LABEL\n1,Ed,Person\n',
    },
  ],
  [
    'Gremlin CSV',
    {
      'e.csv': '~id,~from,~to,~label,roles:String[]\n5,1,0,ACTED_IN,Carl;Old man\n',
      'v.csv': '~id,~label,name:String,title:String,released:Int\n0,Movie,,Up,2009\n1,Person,Ed,,\n',
    },
  ],
  [
    'plain lists of nodes and edges',
    {
      'a.csv': 'id,type,name,title,released\n0,Movie,,Up,2009\n1,Person,Ed,,\n',
      'b.csv': 'source,target,type,roles\n1,0,ACTED_IN,"[""Carl"",""Old man""]"\n',
    },
  ],
  [
    'node-link JSON',
    {
      'g.json': JSON.stringify({
        directed: true,
        nodes: nodes.map(({ id, labels, properties }) => ({ id, labels, ...properties })),
        links: [{ source: '1', target: '0', relation: 'ACTED_IN', ...edge.properties }],
      }),
    },
  ],
  [
    'GraphML',
    {
      'g.xml': graphMl(
        '<edge source="1" target="0"><data key="e">ACTED_IN</data><data key="roles">["Carl","Old man"]</data></edge>',
      ),
    },
  ],
])('reads %s', async (_format, files) => {
  const graph = await read(files);
  expect(facts(graph)).toEqual([
    '? | object | Up',
    '? | predicate | acted in',
    '? | roles | "Carl"',
    '? | roles | "Old man"',
    '? | subject | Ed',
    'Ed | acted in | Up',
    'Ed | name | "Ed"',
    'Ed | type | person',
    'Up | released | 2009 integer',
    'Up | title | "Up"',
    'Up | type | movie',
  ]);
  expect(graph.isPropertyGraph).toBe(true);
  expect(graph.cypherNames).toMatchObject({
    labels: { [`${BASE}type/Movie`]: 'Movie' },
    relationships: { [`${BASE}relation/ACTED_IN`]: 'ACTED_IN' },
    properties: {
      [`${BASE}property/roles`]: { key: 'roles', isList: true },
      [`${BASE}property/title`]: { key: 'title', isList: false },
    },
  });
});

it('says so when edges have no names', async () => {
  const { notes } = await read({ 'g.graphml': graphMl('<edge source="1" target="0"/>') });
  expect(notes).toEqual([expect.stringContaining('edges with no relation name: 1')]);
});

it('reads an undirected edge both ways', async () => {
  const found = await factsOf({ 'g.graphml': graphMl('<edge source="1" target="0" directed="false" label="near"/>') });
  expect(found.filter((fact) => fact.includes('near'))).toEqual(['Ed | near | Up', 'Up | near | Ed']);
});

it('notes an edge to a node that is not there', async () => {
  const graph = await read({ 'g.json': JSON.stringify([nodes[0], edge]) });
  expect(graph.notes).toEqual([expect.stringContaining('such as 1 to 0')]);
});

it('keeps declared types, and the nodes of two exports apart', async () => {
  const other = [{ ...nodes[1], properties: { name: 'Al', shirt: '10', wins: 1 } }];
  const graph = await read({ 'a.json': JSON.stringify([...nodes, edge]), 'b.json': JSON.stringify(other) });
  expect(facts(graph).filter((fact) => fact.startsWith('Al'))).toEqual([
    'Al | name | "Al"',
    'Al | shirt | "10"',
    'Al | type | person',
    'Al | wins | 1 integer',
  ]);
  expect(countNamed(graph, 'Ed')).toBe(1);
});

describe('neo4j-admin CSV', () => {
  const listFacts = async (files, pattern: RegExp, options = {}) =>
    facts(await read(files, options)).filter((fact) => pattern.test(fact));

  it.each([
    ['one column', ':START_ID(P),:TYPE,:END_ID(P)\naa11,KNOWS,bb22\n'],
    ['several columns', ':START_ID(P),:START_ID(P),:TYPE,:END_ID(P),:END_ID(P)\naa,11,KNOWS,bb,22\n'],
  ])('joins a composite id that an edge gives in %s', async (_name, edges) => {
    const files = { 'n.csv': ':ID(P),:ID(P),name\naa,11,Ed\nbb,22,Al\n', 'e.csv': edges };
    expect(await listFacts(files, /knows/)).toEqual(['Ed | knows | Al']);
  });

  it.each([
    [":ID,name,skills:string[],:LABEL\n1,'Ed, Jr',chess|go,Person|Coach\n2,Al,go,Person\n", {}],
    [
      ':ID,name,skills:string[],:LABEL\n1,^Ed, Jr^,chess/go,Person/Coach\n2,Al,go,Person\n',
      { quote: '^', arrayDelimiter: '/' },
    ],
  ])('reads other quotes and array delimiters: %j', async (content, options) => {
    expect(await listFacts({ 'n.csv': content }, /^Ed.*(skills|type)/, options)).toEqual([
      'Ed, Jr | skills | "chess"',
      'Ed, Jr | skills | "go"',
      'Ed, Jr | type | coach',
      'Ed, Jr | type | person',
    ]);
  });

  it('applies updates and deletions', async () => {
    const files = {
      'a-changes.csv': ':ID,:ACTION,city,:+LABEL\n1,UPDATE,Oslo,Coach\n3,DELETE,,\n',
      'nodes.csv': ':ID,name,city,:LABEL\n1,Ed,Rome,Person\n2,Al,Lima,Person\n3,Jo,Riga,Person\n',
      'edges.csv': ':START_ID,:END_ID,:TYPE,:ACTION\n1,2,KNOWS,\n2,1,KNOWS,CREATE\n2,1,KNOWS,D\n1,3,KNOWS,\n',
    };
    expect(await listFacts(files, /city|knows|coach/)).toEqual([
      'Al | city | "Lima"',
      'Ed | city | "Oslo"',
      'Ed | knows | Al',
      'Ed | type | coach',
    ]);
  });

  it("resolves a time's zone name, and a column's default zone", async () => {
    const content =
      ':ID,name,seen:datetime{timezone:Europe/Oslo}\n1,Ed,2024-07-01T10:30\n2,Al,2024-01-01T10:30[America/Lima]\n3,Jo,2024-01-01T10:30Z\n';
    expect(await listFacts({ 'n.csv': content }, /seen/)).toEqual([
      'Al | seen | 2024-01-01T10:30:00-05:00 dateTime',
      'Ed | seen | 2024-07-01T10:30:00+02:00 dateTime',
      'Jo | seen | 2024-01-01T10:30:00Z dateTime',
    ]);
  });
});
