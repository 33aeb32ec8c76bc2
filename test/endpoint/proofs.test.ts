// Each case leaves one node out of the sample, so that the sample alone would give a wrong question.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { generateOptionsSchema } from '../../src/common/index.ts';
import { SparqlClient } from '../../src/common/sparql/index.ts';
import { Sample } from '../../src/generate/endpoint/sample.ts';
import { EndpointStatistics } from '../../src/generate/endpoint/statistics.ts';
import { VerifyingGenerator } from '../../src/generate/endpoint/verifying-generator.ts';
import { IdSet, runTasks } from '../../src/generate/index.ts';
import { profileGraph, toNTriples } from '../../src/index.ts';
import { embeddedAnnotator } from '../../src/schema/annotators/embedded/index.ts';
import { readTurtle } from '../support/graphs.ts';
import { createTempDirectory, createTempFile, isMissing } from '../support/index.ts';
import { findProgram, type SparqlServer, startOxigraph } from '../support/servers.ts';
import { EX } from '../support/towns.ts';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Fir', 'Ginkgo', 'Hazel', 'Juniper', 'Larch'];
const LABELS = NAMES.map((name) => `:${name} rdfs:label "${name}" .`).join('\n');
const containsPattern = (where) => (question) =>
  question.sparql.replaceAll(`<${EX}`, ':').replaceAll('>', '').includes(where);
const parseQuestions = (results) => results.flatMap(({ candidates }) => candidates.map(({ json }) => JSON.parse(json)));
/** An empty layer replaces the embedded annotator's, so that no predicate or direction is left out as uncertain. */
const annotations = [{ name: embeddedAnnotator.name, source: 'embedded' }];

const CASES = {
  'a distractor that a hierarchy makes true': {
    turtle: `:Alder :locatedIn :Birch . :Birch :locatedIn :hidden . :hidden :locatedIn :Cedar . :Dogwood :locatedIn :Cedar .
      :Elm :capital :Fir . :Ginkgo :capital :Hazel .`,
    choices: 2,
    isWrong: (question) =>
      containsPattern('{ :Alder :locatedIn ?answer')(question) &&
      question.choices.some(({ label }) => label === 'Cedar'),
  },
  'an answer that is stated only from its other end': {
    turtle: `:Alder :borders :Birch . :Birch :borders :Alder . :Cedar :borders :Elm . :Elm :borders :Cedar . :hidden :borders :Alder .`,
    isWrong: containsPattern('{ :Alder :borders ?answer'),
  },
  'a value that is also part of another': {
    turtle: `:Alder a :Tree ; :color "blue" . :Birch a :Tree ; :color "green" . :Cedar a :Tree ; :color "amber" .
      :hidden a :Tree ; :color "white, blue" .`,
    isWrong: containsPattern('?answer :color "blue"'),
  },
  'a homonym': {
    turtle: `:Alder :capital :Birch . :Cedar :capital :Elm . :hidden rdfs:label "ALDER" ; :capital :Fir .`,
    isWrong: containsPattern('{ :Alder :capital'),
  },
  'a homonym whose name is in parts': {
    turtle: `:p :firstName "Ada" ; :lastName "Voss" ; :bornIn :Elm . :q :firstName "Bo" ; :lastName "Lund" ; :bornIn :Fir .
      :hidden :firstName "Ada" ; :lastName "Voss" ; :bornIn :Hazel .`,
    isWrong: containsPattern('{ :p :bornIn'),
  },
};

describe.skipIf(isMissing("Oxigraph's server", findProgram('oxigraph')))('the server rules out', () => {
  let server: SparqlServer;
  beforeAll(async () => {
    server = await startOxigraph(createTempDirectory());
  });
  afterAll(() => server.stop());

  test.each(Object.keys(CASES))('%s', async (name) => {
    const { turtle, choices, isWrong } = CASES[name];
    const graph = `urn:${name.replaceAll(' ', '-')}`;
    await server.load(createTempFile('graph.nt', [...toNTriples(await readTurtle(LABELS + turtle))].join('')), graph);
    const client = new SparqlClient(server.url, { graphs: [graph] });
    const sample = new Sample(client, undefined, () => {});
    await sample.describe([...NAMES, 'p', 'q'].map((id) => EX + id));
    await sample.describePredicates();
    const snapshot = sample.createSnapshot(graph);
    const context = {
      ...snapshot,
      client,
      sample,
      statistics: new EndpointStatistics(client),
      profile: profileGraph(snapshot.graph, { annotations }),
    };
    const generator = new VerifyingGenerator(
      context,
      generateOptionsSchema.parse({ shapes: ['single'], choices }),
      new IdSet(),
    );
    const levels = ['easy', 'medium', 'hard'];
    const tasks = generator.sampler.strata.map((_, stratum) => ({
      stratum,
      firstDraw: 0,
      maxDraws: 20,
      requestedCount: 20,
      levels,
    }));

    const unverified = parseQuestions(await runTasks(generator, tasks));
    const verified = parseQuestions(await generator.runAndVerify(tasks, new IdSet()));
    expect(unverified.some(isWrong)).toBe(true);
    expect(verified.filter(isWrong)).toEqual([]);
    expect(verified.length).toBeGreaterThan(0);
  });
});
