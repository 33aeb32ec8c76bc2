import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { recoverInstance } from '../../src/generate/instances/recover.ts';
import { reword } from '../../src/generate/reword.ts';
import { profileGraph, readGraph, wordSubgraph } from '../../src/index.ts';
import { collectWordings, generateUpTo, profileTurtle } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';

const lexicon = {
  version: 1,
  predicates: { capital: { templates: [{ text: '¿Cuál es la capital de #X#?', asks: 'object' }] } },
};
const world = profileGraph(await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')), { lexicon });
const questions = [
  ...(await generateUpTo(world, { count: 800 })),
  ...(await generateUpTo(world, { count: 20, shapes: ['mixed'] })),
];

describe('templates', () => {
  it('come before the other writers, which word what they do not', async () => {
    const found = await generateUpTo(await profileTurtle(':Peru :capital :Lima .', { lexicon }));
    expect(found.map(({ writer, answers }) => `${writer} ${answers[0].label}`).sort()).toEqual([
      expect.stringMatching(/^(neural|grammar) Peru$/),
      'template Lima',
    ]);
  });

  it('keep a name that looks like a placeholder or a pattern as text', async () => {
    expect(await collectWordings(':a rdfs:label "$& #Y#" ; :capital :Lima .', { lexicon })).toHaveProperty([
      '¿Cuál es la capital de $& #Y#?',
    ]);
  });
});

describe('rewording', () => {
  it('recovers each query from its record', () => {
    expect(questions.filter((question) => !recoverInstance(world, question))).toEqual([]);
  });

  it('offers other words for the same pattern, and none for a stranger', async () => {
    const question = questions.find(({ question }) => /^When was .* born/.test(question));
    expect(await reword(world, question)).toContainEqual(expect.stringMatching(/^In what year was .* born\?$/));
    expect(await reword(await profileTurtle(':Peru :capital :Lima .'), question)).toEqual([]);
  });
});

describe('a bare subgraph', () => {
  const nodes = [
    { id: 'a', name: 'Munch', isAnswer: false },
    { id: 'b', name: 'Norway', isAnswer: false },
    { id: 'c', name: 'Oslo', isAnswer: true },
  ];
  const edges = [
    { subject: 0, object: 1, predicate: 'countryOfBirth' },
    { subject: 1, object: 2, predicate: 'capital' },
  ];

  it('is described, or named where the level is easy', () => {
    expect(wordSubgraph({ nodes, edges })).toMatch(/capital of the country where Munch was born\?$/);
    expect(wordSubgraph({ nodes, edges }, { level: 'easy' })).toMatch(/capital of Norway\?$/);
  });

  it('gets one line even with a cycle or no answer', () => {
    const cycle = [
      ...edges,
      { subject: 2, object: 0, predicate: 'famous\nson' },
      { subject: 0, object: 0, predicate: 'likes' },
    ];
    expect(wordSubgraph({ nodes: nodes.map((node) => ({ ...node, isAnswer: false })), edges: cycle })).toMatch(
      /^.+\?$/,
    );
  });
});
