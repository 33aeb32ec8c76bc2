import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatLexicon } from '../../src/generate/inspect/index.ts';
import { InputError, inferredLexicon, profileGraph, readGraph } from '../../src/index.ts';
import { parseLexicon } from '../../src/schema/index.ts';
import { collectWordings, generateUpTo, profileTurtle } from '../support/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';

const turtle = ':Fe rdfs:label "Fe" ; a :Elt ; :mp 1811 ; :P61 :Tubal ; :phase "solid" .';
const edited = `{
  // Comments and a trailing comma are fine.
  "version": 1,
  "predicates": {
    "mp": { "label": "melting point", "unit": "kelvin" },
    "P61": { "says": "#X# was first smelted by #Y#", "object": "smith" },
    "phase": { "skip": true },
  },
  "types": { "Elt": "metal" },
  "names": { "Fe": "Iron" }
}`;

describe('a lexicon', () => {
  it('sets wording, units, nouns, names and skips', async () => {
    const found = await collectWordings(turtle, { lexicon: await parseLexicon(edited, 'words.json') });
    expect(found).toMatchObject({
      'What is the melting point of Iron, in kelvin?': '1,811',
      'Which metal was first smelted by Tubal?': 'Iron',
    });
    expect(Object.keys(found).join()).not.toMatch(/phase|solid/);
  });

  it('changes nothing when passed back as inferred', async () => {
    const graph = await readGraph(join(PROJECT_ROOT, 'examples/world.ttl'));
    const lexicon = await parseLexicon(formatLexicon(inferredLexicon(profileGraph(graph))), 'inferred.json');
    expect(await generateUpTo(profileGraph(graph, { lexicon }), { count: 600 })).toEqual(
      await generateUpTo(graph, { count: 600 }),
    );
  });

  it.each([
    ['"mp"', '"melt"', /words.json, line 5: the graph has no predicate "melt"/],
    ['"skip"', '"skipp"', /line 7: .*skipp/],
    ['#X# was first', 'First #X# was', /line 6: .* must start with #X# or #Y#/],
    ['"skip": true', '"templates": ["how to use #Z#"]', /line 7: unknown placeholder #Z#/],
    [
      '"skip": true',
      '"templates": [{ "text": "Is #X# #Y#?", "asks": "object" }]',
      /line 7: .* must hold #X# and not #Y#/,
    ],
    ['"version": 1', '"version": 3', /line 3: this release reads lexicons of version 1/],
    ['"kelvin"', 'kelvin', /line 5: not valid JSON/],
    ['true', '['.repeat(100_000), /line 7: nested/],
  ])('names the line where %s is made invalid', async (valid, invalid, message) => {
    const loading = parseLexicon(edited.replace(valid, invalid), 'words.json').then((lexicon) =>
      profileTurtle(turtle, { lexicon }),
    );
    await expect(loading).rejects.toThrow(message);
  });

  it('gives questions or a clear error, however it is damaged', async () => {
    const damage = fc.tuple(
      fc.nat(edited.length),
      fc.nat(6),
      fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom('#Y#', '#X#', ' ', '"', '__proto__')),
    );
    await fc.assert(
      fc.asyncProperty(damage, async ([at, cut, text]) => {
        try {
          const lexicon = await parseLexicon(edited.slice(0, at) + text + edited.slice(at + cut), 'words.json');
          for (const { question } of await generateUpTo(await profileTurtle(turtle, { lexicon }), { count: 5 }))
            expect(question).not.toMatch(/undefined/);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
