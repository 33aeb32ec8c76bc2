import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Parser, Writer } from 'n3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Subgraph } from '../../src/common/index.ts';
import { type ConvertOptions, convertQuestionSets, readSubgraphs } from '../../src/training/datasets/index.ts';
import { createTempDirectory, createTempFile, isMissing } from '../support/index.ts';
import { findProgram, type SparqlServer, startVirtuoso } from '../support/servers.ts';

const PREFIXES = `PREFIX : <http://example.org/> PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>\n`;
const TURTLE = `${PREFIXES}
  :Q1 rdfs:label "Jaws"@en, "Der weiße Hai"@de ; :director :Q3 ; :year 1975 ; :cast :m_1 ; :P7 :Q5 .
  :Q2 rdfs:label "Duel"@en ; :director :Q3 ; :year 1971 ; :writer :Q4 .
  :m_1 :actor :Q4 . :Q3 rdfs:label "Spielberg" . :Q4 rdfs:label "Shaw"@en .
  :Q5 rdfs:label "thriller" ; :broader :Q6 . :Q6 rdfs:label "fiction" . :P7 rdfs:label "genre" .`;
const graph = createTempFile('films.nt', new Writer({ format: 'N-Triples' }).quadsToString(new Parser().parse(TURTLE)));

/** Each fact as words, with a star on answers. */
function formatFacts({ nodes, edges }: Subgraph) {
  const word = (index: number) => `${nodes[index].name ?? '_'}${nodes[index].isAnswer ? '*' : ''}`;
  return edges
    .map(({ subject, predicate, object }) => `${word(subject)} ${predicate.split('/').at(-1)} ${word(object)}`)
    .sort();
}

const convert = (records: unknown, options: ConvertOptions = { graph }) =>
  convertQuestionSets([createTempFile('set.json', JSON.stringify(records, null, 1))], options);
const pair = (query: string) => ({ question: 'Which?', sparql: PREFIXES + query });

const MATCHES: [string, string, string[]][] = [
  ['a chain', 'SELECT ?x { :Q1 :cast ?y . ?y :actor ?x }', ['Jaws cast _', '_ actor Shaw*']],
  ['a blank node', 'SELECT ?x { ?x :cast [ :actor :Q4 ] }', ['Jaws* cast _', '_ actor Shaw']],
  ['a path', 'SELECT ?x { :Q4 ^:actor/^:cast ?x }', ['Jaws* cast _', '_ actor Shaw']],
  ['a labelled predicate', 'SELECT ?x { :Q1 :P7 ?x }', ['Jaws genre thriller*']],
  [
    'a union',
    'SELECT ?x { { :Q2 :director ?x } UNION { :Q2 :writer ?x } }',
    ['Duel director Spielberg*', 'Duel writer Shaw*'],
  ],
  [
    'a choice of predicates',
    'SELECT ?x { :Q2 :director|:writer ?x }',
    ['Duel director Spielberg*', 'Duel writer Shaw*'],
  ],
  [
    'an optional fact',
    'SELECT ?x { ?x :director :Q3 OPTIONAL { ?x :writer :Q4 } }',
    ['Duel* director Spielberg', 'Duel* writer Shaw', 'Jaws* director Spielberg'],
  ],
  ['a negation', 'SELECT ?x { ?x :director :Q3 FILTER NOT EXISTS { ?x :writer ?w } }', ['Jaws* director Spielberg']],
  ['a superlative', 'SELECT DISTINCT ?x { ?x :year ?y } ORDER BY DESC(?y) LIMIT 1', ['Jaws* year 1975']],
  ['the second', 'SELECT DISTINCT ?x { ?x :year ?y } ORDER BY DESC(?y) LIMIT 1 OFFSET 1', ['Duel* year 1971']],
  [
    'a group',
    'SELECT ?x { ?f :director ?x } GROUP BY ?x HAVING (COUNT(?f) > 1)',
    ['Duel director Spielberg*', 'Jaws director Spielberg*'],
  ],
  ['a subquery', 'SELECT ?x { { SELECT (MIN(?y) AS ?least) { ?x :year ?y } } ?x :year ?least }', ['Duel* year 1971']],
  ['a repeated step', 'SELECT ?x { :Q5 :broader* ?x }', ['thriller* broader fiction*']],
  [
    "Virtuoso's dialect",
    `SELECT ?x { ?x :year ?y # OR not\n FILTER (xsd:datetime(?y) > "1973-01-01"^^xsd:dateTime OR ?y = "a OR b") }`,
    ['Jaws* year 1975'],
  ],
];

function testQuerySource(options: () => ConvertOptions) {
  test.each(MATCHES)('%s gives the facts that it matches, and no others', async (_name, query, facts) => {
    const { examples, skipped } = await convert([pair(query)], options());
    expect(skipped).toEqual([]);
    expect(formatFacts(examples[0].subgraph)).toEqual(facts);
  });

  test('each record that gives no example has its reason', async () => {
    const reasons = {
      'SELECT ?x { :Q3 :director ?x }': /matches nothing/,
      'ASK { :Q1 :director :Q3 }': /not a SELECT/,
      'DELETE WHERE { ?s ?p ?o }': /not a SELECT/,
      'SELECT (COUNT(?x) AS ?n) { ?x :director :Q3 }': /computes its answer/,
      'SELECT DISTINCT COUNT(?x) { ?x :director :Q3 }': /computes its answer/,
      'SELECT ?x { ?x :director }': /not valid SPARQL/,
      'SELECT ?x { SERVICE :elsewhere { ?x :director :Q3 } }': /another service/,
      [`SELECT ?x ${'{'.repeat(5000)}`]: /nests more than 40 deep/,
    };
    const { examples, skipped } = await convert(
      [...Object.keys(reasons).map(pair), { question: 'Who?' }, 7],
      options(),
    );
    expect(examples).toEqual([]);
    expect(skipped.map(({ reason }) => reason)).toEqual(
      [...Object.values(reasons), /no SPARQL/, /not a question/].map((reason) => expect.stringMatching(reason)),
    );
  });
}

describe('on a file', () => testQuerySource(() => ({ graph })));

describe.skipIf(isMissing('Virtuoso', findProgram('virtuoso-t')))('on Virtuoso', () => {
  let server: SparqlServer;
  beforeAll(async () => {
    server = await startVirtuoso(createTempDirectory());
    await server.load(graph, 'http://example.org/films');
  });
  afterAll(() => server?.stop());
  testQuerySource(() => ({ graph: server.url, endpoint: { retries: 0 } }));
});

test('rejects an HTML response and a truncated result', async () => {
  const server = createServer(({ url }, response) =>
    url === '/page' ? response.end('<html lang="en">') : response.setHeader('X-SQL-State', 'S1TAT').end(),
  );
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const at = (path: string) =>
    convert([pair(MATCHES[0][1])], { graph: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}` });
  await expect(at('/page')).rejects.toThrow(/Is it a SPARQL endpoint/);
  expect((await at('/slow')).skipped[0].reason).toMatch(/truncated its response/);
  server.close();
});

describe('forms of question set', () => {
  const [sparql, unmatched] = ['SELECT ?x { :Q2 :writer ?x }', 'SELECT ?x { :Q1 :writer ?x }'].map(
    (query) => PREFIXES + query,
  );
  const question = [
    { language: 'de', string: 'Wer?' },
    { language: 'en', string: 'Who?' },
  ];
  test.each([
    [
      'WebQuestionsSP',
      { Questions: [{ QuestionId: '5', RawQuestion: 'Who?', Parses: [{ Sparql: unmatched }, { Sparql: sparql }] }] },
    ],
    ['ComplexWebQuestions', [{ ID: '5', question: 'Who?', sparql }]],
    ['QALD', { dataset: { id: 'd' }, questions: [{ id: 5, question, query: { sparql } }] }],
  ])('%s', async (_name, records) => {
    const [example] = (await convert(records)).examples;
    expect([example.id, example.question, ...formatFacts(example.subgraph)]).toEqual([
      '5',
      'Who?',
      'Duel writer Shaw*',
    ]);
  });

  test('queries need a graph', async () => {
    await expect(convert([{ question: 'Who?', sparql }], {})).rejects.toThrow(
      /record 1: a SPARQL query needs a data source/,
    );
  });
});

describe("a user's own", () => {
  const read = async (name: string, content: string, options = {}) =>
    (await readSubgraphs(createTempFile(name, content), options)).map(({ subgraph }) => formatFacts(subgraph));

  test('queries, without a graph, are their own triples', async () => {
    const first = `${PREFIXES}\nSELECT ?who WHERE {\n\n :Star_Wars :director ?who }`;
    const second = '# Another\nSELECT * { ?x dbo:capital dbr:Oslo }';
    expect(await read('q.rq', `${first}\r\n\r\n${second}\n\n`)).toEqual([
      ['Star Wars director _*'],
      ['_* capital Oslo'],
    ]);
    await expect(read('q.rq', `${PREFIXES}SELECT ?x { :Q1 :director ?x }`)).rejects.toThrow(/query 1: .* give a graph/);
  });

  test('query takes names from the graph even where it matches nothing', async () => {
    const notes: string[] = [];
    const options = { graph, onNote: (note: string) => notes.push(note) };
    expect(await read('q.rq', `${PREFIXES}SELECT ?x { :Q2 :P7 ?x }`, options)).toEqual([['Duel genre _*']]);
    expect(notes).toEqual([expect.stringMatching(/matches nothing/)]);
  });

  test('triples are one subgraph, with answers marked or named', async () => {
    const triples = `${PREFIXES} :Q1 rdfs:label "Jaws" ; :director :Steven_Spielberg .`;
    expect(await read('g.ttl', `${triples} :Q1 a :Answer .`)).toEqual([['Jaws* director Steven Spielberg']]);
    expect(await read('g.ttl', triples, { answers: ['steven spielberg'] })).toEqual([
      ['Jaws director Steven Spielberg*'],
    ]);
    await expect(read('g.ttl', triples)).rejects.toThrow(/no fact has an answer/);
  });
});

test('a query whose solutions would be truncated is skipped, however few its facts', async () => {
  const { examples, skipped } = await convert([pair('SELECT ?x { ?x ?p ?a . ?b ?q ?c . ?d ?r ?e . ?f ?s ?g }')]);
  expect([examples, skipped[0].reason]).toEqual([[], 'the query has more than 10000 solutions']);
});
