import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { GraphBuilder, RDFS } from '../../src/graph/index.ts';
import { embeddedAnnotator } from '../../src/schema/annotators/embedded/index.ts';
import { profileGraph, toNameKey } from '../../src/schema/index.ts';

/** Names do not depend on the embedded model, so an empty layer replaces it. */
const annotations = [{ name: embeddedAnnotator.name, source: 'embedded' }];

it('finds by name just the nodes that a search of them all finds', async () => {
  const name = fc
    .array(fc.constantFrom('the', 'The ', ' ', 'a', 'É', 'e', '-', '+', '’', '\u00a0', '東', '1'), {
      minLength: 1,
      maxLength: 3,
    })
    .map((parts) => parts.join(''));
  const predicates = ['altLabel', 'title', 'firstName', 'lastName', 'colour'].map((part) => `http://e.org/${part}`);
  const fact = fc.tuple(
    fc.constantFrom('1', '2', '3', 'Ae', 'The_a'),
    fc.constantFrom(`${RDFS}label`, ...predicates),
    name,
    fc.constantFrom(undefined, 'en', 'fr'),
  );
  const property = fc.property(fc.array(fact, { minLength: 1, maxLength: 25, size: 'max' }), name, (facts, extra) => {
    const builder = new GraphBuilder();
    for (const [node, predicate, value, language] of facts) {
      builder.add(`http://e.org/${node}`, predicate, { value, language });
    }
    const { names, labels } = profileGraph(builder.build(), { annotations });
    const nodes = [...names.nodes()];
    for (const wanted of [extra, ...nodes.flatMap((node) => labels.listNames(node))]) {
      const expected = nodes.filter((node) =>
        labels.listNames(node).some((own) => toNameKey(own) === toNameKey(wanted)),
      );
      expect(names.find(wanted)).toEqual(expected);
      expect(names.find(wanted, 1)).toHaveLength(Math.min(1, expected.length));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
