import { expect, test } from 'vitest';
import { toNoun } from '../../src/common/english/index.ts';
import { listHeaderReadings } from '../../src/schema/annotators/embedded/header.ts';
import {
  fitsValues,
  isLegibleReading,
  isLegibleSentence,
  removeSubjectPrefix,
  selectCompoundReadings,
} from '../../src/schema/annotators/embedded/legibility.ts';

const listLegible = (header: string, valueKind: string) =>
  selectCompoundReadings(listHeaderReadings(header, valueKind === 'number'))
    .filter((reading) => isLegibleReading(reading, header, valueKind))
    .map(({ words }) => words.join(' '));

test.each([
  ['dsgntn', 'text', []],
  ['h_qv_runs', 'number', []],
  ['votes_2', 'number', []],
  ['vitamin C', 'number', ['vitamin C']],
  ['market_cap', 'number', ['market capitalization']],
  ['alma_mater', 'entity', ['ALMA mater']],
])('keeps the legible readings of the header %s', (header, valueKind, expected) => {
  expect(listLegible(header, valueKind)).toEqual(expected);
});

test('removes the noun of the subject from a header, unless the rest says too little', () => {
  const removePrefix = (text: string) =>
    removeSubjectPrefix({ words: text.split(' ') }, toNoun('ship')).words.join(' ');
  expect(['ship owner', 'ship number', 'home port'].map(removePrefix)).toEqual(['owner', 'ship number', 'home port']);
});

test.each([
  ['#Y# is the requires tool of #X#', false],
  ['#X# has #Y# ships', false],
  ['#X# has #Y# masts', true],
  ['#Y# is the home port of #X#', true],
])('judges the sentence %s about a ship', (says, expected) => {
  expect(isLegibleSentence(says, toNoun('ship'))).toBe(expected);
});

test('rejects a noun that its values cannot be', () => {
  const fits = (noun: string, valueKind: string, values: string[]) =>
    fitsValues({ label: noun, says: `#Y# is the ${noun} of #X#` }, { valueKind, values });
  expect([fits('barley', 'number', ['4.5']), fits('yield', 'number', ['4.5'])]).toEqual([false, true]);
  expect([fits('driver', 'text', ['cost', 'demand']), fits('driver', 'text', ['Ann Lee'])]).toEqual([false, true]);
});
