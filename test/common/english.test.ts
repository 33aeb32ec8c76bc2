import { expect, it } from 'vitest';
import {
  extractDescribedNoun,
  identifierToWords,
  inflectName,
  lemmatizePast,
  lemmatizePresent,
  toNoun,
  toParticiple,
  toPastTense,
} from '../../src/common/english/index.ts';
import { formatDate, formatDuration, formatNumber } from '../../src/common/index.ts';

it.each([
  ['place of birth', 'places of birth', 'a'],
  ['award received', 'awards received', 'an'],
  ['people', 'people', 'a'],
  ['species', 'species', 'a'],
  ['university', 'universities', 'a'],
  ['movies', 'movies', 'a'],
  ['human', 'humans', 'a'],
  ['calories', 'calories', 'a'],
  ['spacecraft', 'spacecraft', 'a'],
  ['monarch', 'monarchs', 'a'],
  ['volcano', 'volcanoes', 'a'],
])('inflects the head of "%s"', (noun, plural, article) => {
  expect(toNoun(noun)).toMatchObject({ plural, article });
});

it.each([
  ['write', 'writes', 'wrote', 'written'],
  ['carry', 'carries', 'carried', 'carried'],
  ['star', 'stars', 'starred', 'starred'],
  ['mimic', 'mimics', 'mimicked', 'mimicked'],
  ['confer', 'confers', 'conferred', 'conferred'],
  ['upregulate', 'upregulates', 'upregulated', 'upregulated'],
  ['found', 'founds', 'founded', 'founded'],
  ['co-occur', 'co-occurs', 'co-occurred', 'co-occurred'],
])('conjugates "%s" and finds it again', (base, present, past, done) => {
  expect([toPastTense(base), toParticiple(base), lemmatizePresent(present), lemmatizePast(past)]).toEqual([
    past,
    done,
    base,
    base,
  ]);
});

it.each([
  ['foundedBy', 'founded by'],
  ['ACTED_IN', 'acted in'],
  ['Release Date', 'release date'],
  ['ICAOCode', 'ICAO code'],
  ['German municipality key', 'German municipality key'],
])('reads %s as words', (identifier, words) => {
  expect(identifierToWords(identifier)).toBe(words);
});

it.each([
  ['commune in Hauts-de-Seine, France', 'commune'],
  ['American animated television series', 'television series'],
  ['2014 film directed by Clint Eastwood', 'film'],
  ['international airport serving Perth', 'airport'],
  ['capital and largest city of France', 'city'],
  ['Hydrogen is a chemical element with symbol H.', 'element'],
  ['dialect of Lisp', undefined],
  ['Customers love this kettle.', undefined],
])('finds the noun in "%s"', (description, noun) => {
  expect(extractDescribedNoun(description)?.singular).toBe(noun);
});

it.each([
  ['Netherlands', 'country', 'the Netherlands', false],
  ['University of Oslo', 'university', 'the University of Oslo', false],
  ['Oxford University', 'university', 'Oxford University', false],
  ['Chicago Bulls', 'team', 'the Chicago Bulls', true],
  ['Joan of Arc', 'person', 'Joan of Arc', false],
  ['Let It Be', 'song', '"Let It Be"', false],
  ['zebra', 'animal', 'the zebra', false],
  ['Grey wolf', 'species', 'the Grey wolf', false],
  ['Canis lupus', 'species', 'Canis lupus', false],
  ['Antalyaspor AS', 'club', 'Antalyaspor AS', false],
  ['Bolton Wanderers FC', 'club', 'Bolton Wanderers FC', false],
  ['Wheat', 'plant', 'Wheat', false],
  ['2016 Belgian Grand Prix', 'grand prix', 'the 2016 Belgian Grand Prix', false],
  ['2019 Wimbledon Open', 'edition', 'the 2019 Wimbledon Open', false],
])('puts %s in a sentence', (label, kind, text, plural) => {
  expect(inflectName(label, toNoun(kind), false)).toEqual({ text, plural });
});

it('gives a material or an activity no article, even among common nouns', () => {
  const names = [
    ['concrete', 'material'],
    ['softening paint', 'activity'],
    ['jigsaw', 'tool'],
  ];
  expect(names.map(([label, kind]) => inflectName(label, toNoun(kind), true).text)).toEqual([
    'concrete',
    'softening paint',
    'a jigsaw',
  ]);
});

it('prints dates and numbers as people do', () => {
  expect(['1977-05-25T00:00:00', '1977-05', '-0044', '2001-09-09T01:46:40Z'].map((value) => formatDate(value))).toEqual(
    ['25 May 1977', 'May 1977', '44 BC', '9 September 2001 at 01:46 UTC'],
  );
  expect(['999', '-12500.12345', '1e21'].map((value) => formatNumber(value))).toEqual(['999', '-12,500.12345', '1e21']);
});

it('spells out a duration, and leaves what is none', () => {
  expect(['PT1H30M', 'P1Y2M', 'PT0.5S', '-P1D'].map((value) => formatDuration(value))).toEqual([
    '1 hour 30 minutes',
    '1 year 2 months',
    '0.5 seconds',
    '-P1D',
  ]);
});
