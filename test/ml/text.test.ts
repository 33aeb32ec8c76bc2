import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tokenize } from '../../src/ml/metrics/index.ts';
import { createAgreementScorer } from '../../src/ml/model/consensus.ts';
import { findPathToAnswer, foldSubgraph } from '../../src/ml/model/fold.ts';
import { extractPredicateWords, maskNames, tokenizeText, unmaskNames } from '../../src/ml/model/tokens.ts';
import { createSubgraph } from './toy.ts';

describe('masking', () => {
  it('takes whole tokens only, and the longest name first', () => {
    expect(maskNames('is romeo from new york or york or rome ?', ['York', 'Rome', 'New York']).join(' ')).toBe(
      'is romeo from <entity2> or <entity0> or <entity1> ?',
    );
  });

  it('restores names verbatim', () => {
    const names = ["d'Arc , J. - $& ?"];
    expect(unmaskNames(maskNames(`who is ${names[0]} 's co-star ?`, names), names)).toBe(
      `Who is ${names[0]}'s co-star?`,
    );
  });

  it('leaves the tokens that scoring sees as they were', async () => {
    const piece = fc.constantFrom('a', 'rome', 'é', "'s", "'", '-', '?', ',', '.', '``', ')', 'new york');
    const property = fc.property(fc.array(piece), (pieces) => {
      const [question, names] = [pieces.join(' '), ['Rome', 'New York']];
      expect(tokenize(unmaskNames(maskNames(question, names), names))).toEqual(tokenize(question));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('cannot be fooled by text that looks like a slot', () => {
    expect(tokenizeText('<entity0>')).toEqual(['<', 'entity0', '>']);
  });
});

it.each([
  ['/people/deceased_person/place_of_death', 'place of death', 'deceased person'],
  ['http://rdf.freebase.com/ns/film.actor.film', 'film', 'actor'],
  ['http://dbpedia.org/ontology/birthPlace', 'birth place', ''],
  ['located in/on physical feature', 'located in on physical feature', ''],
])('spells out %s', (predicate, property, domain) => {
  const words = extractPredicateWords(predicate);
  expect([words.property.join(' '), words.domain.join(' ')]).toEqual([property, domain]);
});

describe('folding', () => {
  it('merges the answers, and the mediators that lead to them', () => {
    const { nodes, edges } = foldSubgraph(
      createSubgraph(['Ann', 'studied', '_1'], ['Ann', 'studied', '_2'], ['_1', 'at', '?Yale'], ['_2', 'at', '?Eton']),
    );
    expect(nodes).toEqual([
      { name: 'Ann', isAnswer: false, isPlural: false, distance: 2 },
      { name: undefined, isAnswer: false, isPlural: true, distance: 1 },
      { name: 'Yale', isAnswer: true, isPlural: true, distance: 0 },
    ]);
    expect(edges.map(({ predicate }) => predicate)).toEqual(['studied', 'at']);
  });

  it('does not treat literal text as a slot token', () => {
    const cast = createSubgraph(['?Up', 'role', '_1'], ['?Up', 'role', '_2'], ['_1', 'by', 'Ann'], ['_2', 'by', 'Bo']);
    expect(foldSubgraph(cast).edges).toHaveLength(4);
    expect(foldSubgraph(createSubgraph(['?Up', 'stars', 'Ann'], ['?Up', 'stars', 'Bo'])).edges).toHaveLength(2);
  });

  it('finds the order of a path that returns to its start', () => {
    const folded = foldSubgraph(
      createSubgraph(['Ann', 'nation', '?Peru'], ['Bo', 'parent', 'Ann'], ['Ann', 'child', 'Bo']),
    );
    expect(findPathToAnswer(folded)?.map(({ predicate }) => predicate)).toEqual(['child', 'parent', 'nation']);
    expect(
      findPathToAnswer(foldSubgraph(createSubgraph(['Ann', 'likes', '?Tea'], ['Bo', 'likes', '?Tea']))),
    ).toBeUndefined();
  });
});

it('prefers the consensus wording to the most frequent one', () => {
  const texts = ['name it', 'who is the wife of ann', 'who is the husband of ann', 'who is the wife of bo'];
  const scores = createAgreementScorer(texts.map((text, index) => ({ text, count: index === 0 ? 4 : 3 })))();
  expect(texts[scores.indexOf(Math.max(...scores))]).toBe('who is the wife of ann');
});

it('uses the draft to break a near tie, but never returns it', () => {
  const samples = [
    { text: 'what is a work of ann', count: 52 },
    { text: 'who published the book ann', count: 48 },
  ];
  const [alone, drafted] = [
    createAgreementScorer(samples)(),
    createAgreementScorer(samples, 'who published the game ann')(),
  ];
  expect([alone[0] > alone[1], drafted[0] > drafted[1], drafted.length]).toEqual([true, false, 2]);
});
