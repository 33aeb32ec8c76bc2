import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reword } from '../../src/generate/reword.ts';
import { profileGraph, readGraph } from '../../src/index.ts';
import { englishPack } from '../../src/language/index.ts';
import { createDraft } from '../../src/language/neural/draft.ts';
import { NeuralWriter, Rephrasings } from '../../src/language/neural/index.ts';
import { restoreSpelling } from '../../src/language/neural/rewriter.ts';
import { maskMentions, unmaskMentions } from '../../src/language/neural/skeleton.ts';
import { preservesWords } from '../../src/language/neural/word-check.ts';
import { planForRewriting } from '../../src/language/neural/writer.ts';
import { createChecker, generateUpTo, graphArbitrary, readTurtle } from '../support/graphs.ts';
import { createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';
import { createRequestBuilder } from './requests.ts';

const worldPath = join(PROJECT_ROOT, 'examples/world.ttl');
const world = await readGraph(worldPath);
const profile = profileGraph(world);

describe('skeletons', () => {
  it('number the names in order, and give them back letter for letter', () => {
    const draft = 'The Hague is the seat of which court founded by $1 & Co.?';
    const { text, names } = maskMentions(draft, [['$1 & Co.'], ['the Hague']]);
    expect(text).toBe('Name_0 is the seat of which court founded by Name_1?');
    expect(unmaskMentions(text, names)).toBe(draft);
  });

  it('leave a name that could be a plain word, and find one inside another', () => {
    expect(maskMentions('Which order follows order?', [['order']]).names).toEqual([]);
    expect(maskMentions('Is York in New York?', [['York'], ['New York']]).text).toBe('Is Name_0 in Name_1?');
  });

  it("take a predicate's spelling from the draft", () => {
    const draft = { text: 'Which place has Name_0 as its ISO 3166-1 (alpha) code?', names: [{ name: 'Name_0' }] };
    expect(restoreSpelling('Which place has the iso 3166-1 ( alpha) code Name_0', draft)).toBe(
      'Which place has the ISO 3166-1 (alpha) code Name_0?',
    );
  });
});

describe('the faithfulness check', async () => {
  const writer = await NeuralWriter.load(profile.predicates);
  const createRequest = await createRequestBuilder(
    Object.fromEntries(['ownedBy', 'fee', 'writtenBy', 'mentor', 'owns'].map((name) => [name, ['entity']])),
  );
  const askForObjects = (noun, size, predicate, name) =>
    createRequest((q) => q.having(noun, size, q.objects(predicate, name)));
  const askForSubject = (noun, predicate, name) => createRequest((q) => q.having(noun, 1, q.subjects(predicate, name)));
  const owner = askForObjects('person', 1, 'ownedBy', 'Acme');
  const owners = askForObjects('person', 2, 'ownedBy', 'Acme');

  it('accepts another way to say the fact', async () => {
    expect(await writer.accepts(owner, 'Who is the owner of Acme?', 'Who owns Acme?')).toBe(true);
  });

  it.each([
    ['an invented constraint', 'Who owns Acme in Europe?'],
    ['another predicate', 'Who founded Acme?'],
    ['another name', 'Who owns Apex?'],
    ['a name said twice', 'Who owns Acme Acme?'],
    ['a negation', 'Who is not the owner of Acme?'],
    ['another tense', 'Who was the owner of Acme?'],
    ['another kind of question', 'Is Acme the owner?'],
    ['a word said twice', 'Who is the the owner of Acme?'],
    ['a phrase of scope', 'In this dataset, who owns Acme?'],
  ])('stops %s', async (_, wording) => {
    expect(await writer.accepts(owner, 'Who is the owner of Acme?', wording)).toBe(false);
  });

  it('keeps a plural', async () => {
    expect(await writer.accepts(owners, 'Who are the owners of Acme?', 'Who owns Acme?')).toBe(false);
  });

  it('allows a change of words only where training saw it twice', async () => {
    const planned = planForRewriting(askForObjects('sum', 1, 'fee', 'Acme'));
    const draft = createDraft(planned, { text: 'What is the fee of Name_0?', names: ['Acme'] });
    const question = 'How much does Name_0 charge?';
    const none = new Rephrasings();
    const after = (...ids) => none.extendedBy(ids.map((id) => ({ id, draft, question })));
    expect(
      [after('a', 'a'), after('a', 'b')].map((known) => preservesWords(planned.plan.set, draft, question, known)),
    ).toEqual([false, true]);
    const folder = createTempDirectory();
    await after('a', 'b').write(folder);
    expect(preservesWords(planned.plan.set, draft, question, await Rephrasings.read(folder))).toBe(true);
    writeFileSync(join(folder, 'rephrasings.json'), '{"version": 2, "changes": []}');
    await expect(Rephrasings.read(folder)).rejects.toThrow('update Querist');
  });

  it('stops a wording that leaves a predicate unsaid, or half a noun', async () => {
    const films = askForSubject('short film', 'writtenBy', 'Ada');
    const draft = 'Which short film was written by Ada?';
    expect(await writer.accepts(films, draft, 'Which short film did Ada write?')).toBe(true);
    for (const wording of ['Which short film was by Ada?', 'Which film did Ada write?'])
      expect(await writer.accepts(films, draft, wording), wording).toBe(false);
  });

  it('gives no possessive to a name that cannot take one', async () => {
    const accepts = (name) =>
      writer.accepts(
        askForObjects('person', 1, 'mentor', name),
        `Who is the mentor of ${name}?`,
        `Who is ${name}'s mentor?`,
      );
    expect(await Promise.all(['Ada Byron', 'James', 'Ada (poet)'].map(accepts))).toEqual([true, false, false]);
  });

  it('stops a reversed direction, which has the same words', async () => {
    const request = askForSubject('company', 'owns', 'Acme');
    const planned = planForRewriting(request);
    const draft = createDraft(planned, { text: 'Which company owns Name_0?', names: ['Acme'] });
    const question = 'Which company does Name_0 own?';
    // Even if training had taught the slip, the near misses would show it.
    const folder = createTempDirectory();
    cpSync(join(PROJECT_ROOT, 'assets/model'), folder, { recursive: true });
    const taught = new Rephrasings().extendedBy(['a', 'b'].map((id) => ({ id, draft, question })));
    await taught.write(folder);
    expect(preservesWords(planned.plan.set, draft, question, taught)).toBe(true);
    const writer = await NeuralWriter.load([], folder);
    expect(await writer.accepts(request, 'Which company owns Acme?', 'Which company does Acme own?')).toBe(false);
  });

  it('stops a dropped hop, when the other hop has the same words', async () => {
    const request = createRequest((q) =>
      q.having('person', 1, q.objects('mentor', q.having('person', 1, q.objects('mentor', 'Ada')))),
    );
    const draft = 'Who is the mentor of the mentor of Ada?';
    expect(await writer.accepts(request, draft, draft)).toBe(true);
    expect(await writer.accepts(request, draft, 'Who is the mentor of Ada?')).toBe(false);
  });

  it("never takes one question's wording for another's with the same name", async () => {
    const requests = ['ownedBy', 'writtenBy', 'mentor', 'owns'].flatMap((predicate) => [
      askForObjects('person', 1, predicate, 'Acme'),
      askForSubject('person', predicate, 'Acme'),
    ]);
    const wordings = requests.map((request) => englishPack.listWordings(request, { complete: true }));
    for (const [index, request] of requests.entries()) {
      for (const other of wordings
        .flat()
        .filter((text) => !wordings[index].includes(text) && !/own/.test(text + wordings[index])))
        expect(await writer.accepts(request, wordings[index][0], other), other).toBe(false);
    }
  });
});

describe('generate with the neural writer', () => {
  it('rewords some questions, keeps the guarantees, and keeps each phrase of scope', async () => {
    const [drafts, questions] = [
      await generateUpTo(profile, { count: 300, writer: 'grammar' }),
      await generateUpTo(profile, { count: 300, writer: 'neural' }),
    ];
    expect(createChecker(world).findViolations(questions)).toEqual([]);
    expect(questions.map(({ id }) => id)).toEqual(drafts.map(({ id }) => id));
    const changed = questions.filter(({ question }, index) => question !== drafts[index].question);
    expect(changed.length).toBeGreaterThan(10);
    expect(questions.filter(({ writer }) => writer === 'neural')).toEqual(changed);
    const scopeOf = ({ question }) => question.match(/^(In this dataset|According to this data), /)?.[0];
    expect(questions.map(scopeOf)).toEqual(drafts.map(scopeOf));
  });

  it('keeps the guarantees on random graphs, with choices', async () => {
    await fc.assert(
      fc.asyncProperty(graphArbitrary, async (turtle) => {
        const graph = await readTurtle(turtle);
        const questions = await generateUpTo(graph, { count: 30, choices: 3, writer: 'neural' });
        expect(createChecker(graph).findViolations(questions)).toEqual([]);
      }),
      { seed: 5, numRuns: 3, endOnFailure: true },
    );
  });

  it('gives the same bytes on any number of threads', async () => {
    const args = ['generate', worldPath, '-n', '300', '--writer', 'neural', '--threads'];
    const [one, three] = await Promise.all(
      ['1', '3'].map(async (threads) => (await runCli([...args, threads])).stdout),
    );
    expect(one).toContain('"writer":"neural"');
    expect(three).toBe(one);
  });

  it('survives the end of a thread that is inside the runtime', () => {
    const dist = pathToFileURL(join(PROJECT_ROOT, 'dist')).href;
    const script = createTempFile(
      'stop.mjs',
      `import { once } from 'node:events';
      import { setTimeout } from 'node:timers/promises';
      import { isMainThread, parentPort, Worker } from 'node:worker_threads';
      import { QuestionModel } from '${dist}/ml/model/index.js';
      import { resolvePackagePath, stopWorker } from '${dist}/common/index.js';
      if (isMainThread) {
        for (const delay of [0, 20, 50, 100, 200, 300]) {
          const worker = new Worker(new URL(import.meta.url));
          await once(worker, 'message');
          await setTimeout(delay);
          await stopWorker(worker);
        }
      } else {
        const model = await QuestionModel.load(resolvePackagePath('assets/model'), { threads: 1 });
        parentPort.postMessage('busy');
        for (;;) await model.word([{ subgraph: { nodes: [], edges: [] }, draft: { text: 'Who owns it?', names: [], answer: 'person', predicates: [] } }], { beam: 4 });
      }`,
    );
    expect(spawnSync(process.execPath, [script]).status).toBe(0);
  });

  it.each([{ says: ['#X# is governed from #Y#'] }, { label: 'seat' }])(
    "leaves a user's words alone: %j",
    async (capital) => {
      const lexicon = { predicates: { capital } };
      const questions = await generateUpTo(world, {
        count: 10,
        writer: 'neural',
        lexicon,
        predicates: ['capital'],
        hops: [1],
      });
      expect(new Set(questions.map(({ writer }) => writer))).toEqual(new Set(['grammar']));
    },
  );

  it('offers its wordings as paraphrases', async () => {
    const drafts = await generateUpTo(profile, { count: 60, writer: 'grammar' });
    const questions = await generateUpTo(profile, { count: 60, writer: 'neural' });
    const index = questions.findIndex(({ question }, position) => question !== drafts[position].question);
    expect(await reword(profile, drafts[index])).toContain(questions[index].question);
  });

  it('names a folder that holds no model, and refuses a model for another writer', async () => {
    const empty = await runCli(['generate', worldPath, '--model', createTempDirectory()]);
    expect([empty.status, empty.stderr]).toEqual([2, expect.stringContaining('is not a model')]);
    expect((await runCli(['generate', worldPath, '--model', 'shipped', '--writer', 'grammar'])).status).toBe(2);
  });
});

describe('the shipped model on subgraphs', () => {
  const line = (name, predicate, outSeq = '') =>
    JSON.stringify({
      outSeq,
      answer_ids: ['b'],
      inGraph: { g_node_names: { a: name, b: 'Secret' }, g_adj: { a: { b: predicate } } },
    });

  it('words a predicate that it has never seen', async () => {
    const path = createTempFile('examples.json', line('McCoy & Sons', 'flurble quotient'));
    expect((await runCli(['write', path, '--writer', 'neural'])).stdout).toBe(
      'What is the flurble quotient of McCoy & Sons?\n',
    );
  });

  it("learns a user's style by fine-tuning, and generate takes the result", async () => {
    const [folder, model] = [createTempDirectory(), join(createTempDirectory(), 'model')];
    const nouns = ['motto', 'mascot', 'anthem', 'emblem', 'patron', 'flag', 'nickname', 'founder'];
    const lines = Array.from({ length: 96 }, (_, index) => {
      const [name, noun] = [`Town ${index}`, nouns[index % 8]];
      return line(name, noun, `Pray tell the ${noun} of ${name}?`);
    });
    for (const split of ['train', 'dev']) writeFileSync(join(folder, `${split}.json`), lines.join('\n'));
    expect((await runCli(['train', folder, '--from', 'shipped', '--threads', '1', '-o', model])).status).toBe(0);
    const path = createTempFile('examples.json', line('Oslo', 'slogan'));
    expect((await runCli(['write', path, '--model', model])).stdout).toBe('Pray tell the slogan of Oslo?\n');
    expect((await runCli(['generate', worldPath, '-n', '5', '--model', model])).status).toBe(0);
  });

  it('is small enough to ship', () => {
    expect(readFileSync(join(PROJECT_ROOT, 'assets/model/weights.safetensors')).length).toBeLessThan(15e6);
  });
});
