import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fillFrame } from '../../src/schema/annotators/embedded/candidates.ts';
import { FRAMES } from '../../src/schema/annotators/embedded/frames.ts';
import { listHeaderReadings } from '../../src/schema/annotators/embedded/header.ts';
import { COLUMN_TYPES } from '../../src/schema/annotators/embedded/labels.ts';

const formatReadings = (header: string, isNumeric = true) =>
  listHeaderReadings(header, isNumeric).map(({ words, year, scale, unit }) =>
    [words.join(' '), year, scale, unit].filter(Boolean).join(' | '),
  );

describe('header readings', () => {
  it.each([
    ['winpercent', 'win percentage'],
    ['AVG_ELEV_FT', 'average elevation | feet'],
    ['Revenue (in millions of USD)', 'revenue | million | US dollars'],
    ['gross_usd_m', 'gross | million | US dollars'],
    ['Length [m]', 'length | meters'],
    ['pop_2019', 'population | 2019'],
    ['density (per km²)', 'density | per square kilometer'],
    ['Top speed (km/h)', 'top speed | kilometers per hour'],
    ['price_min', 'minimum price'],
    ['n_days', 'number days'],
    ['nrunways', 'number runways'],
    ['IMDB Rating', 'IMDb rating'],
    ['dbo:numberOfStudents', 'number of students'],
  ])('reads %s as "%s", among others', (header, expected) => {
    expect(formatReadings(header)).toContain(expected);
  });

  it('offers each expansion of an ambiguous abbreviation', () => {
    expect(formatReadings('alt')).toEqual(['altitude', 'alternative']);
  });

  it('takes no unit from a column of text, and none that the header does not state', () => {
    expect(formatReadings('born in', false)).toEqual(['born in']);
    expect(formatReadings('height')).toEqual(['height']);
  });
});

describe('frames', () => {
  it.each([
    ['attribute', 'artist_name', 'person', '#Y# is the artist of #X#'],
    ['attribute', 'Sodium', 'quantity', '#Y# is the sodium content of #X#'],
    ['attribute', 'rank_2012', 'ordinal', '#Y# was the rank of #X# in 2012'],
    ['has-count', 'page_count', 'count', '#X# has #Y# pages'],
    ['had-count', 'GF', 'count', '#X# scored #Y# goals'],
    ['time-passive', 'release_date', 'date', '#X# was released on #Y#'],
    ['time-active', 'year of death', 'year', '#X# died in #Y#'],
    ['verb', 'SHARES_BORDER_WITH', 'place', '#X# shares a border with #Y#'],
    ['was', 'wasDiscoveredBy', 'person', '#X# was discovered by #Y#'],
    ['inverse-attribute', 'isSubsidiaryOf', 'organization', '#X# is a subsidiary of #Y#'],
    ['flag-has', 'has_garage', 'boolean', '#X# has a garage'],
    ['time:founded', 'closing year', 'year', undefined],
    ['verb', 'directed by', 'person', undefined],
    ['attribute', 'named after', 'person', undefined],
  ])('fills %s with %s', (frame, header, type, expected) => {
    const [reading] = listHeaderReadings(header, /quantity|count|ordinal/.test(type));
    expect(fillFrame(frame, reading, type)?.says).toBe(expected);
  });

  it('gives a sentence with one subject slot, or none, for any header', async () => {
    const word = fc.constantFrom(...'has is of by in year n ( ) #X# #Y# % 2019 km born name 1 / é 名 $& a'.split(' '));
    const header = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.array(word, { maxLength: 5 }).map((words) => words.join(' ')),
    );
    const property = fc.property(header, fc.constantFrom(...COLUMN_TYPES), fc.boolean(), (text, type, isNumeric) => {
      for (const reading of listHeaderReadings(text, isNumeric))
        for (const frame of Object.keys(FRAMES)) {
          const says = fillFrame(frame, reading, type)?.says;
          if (says) expect(says).toMatch(/^(#X# [^#]+(#Y#[^#]*)?|#Y# [^#]+#X#[^#]*)$/);
        }
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
