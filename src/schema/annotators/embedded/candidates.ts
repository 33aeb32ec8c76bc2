import type { PredicateEntry } from '../../../common/index.ts';
import { FRAMES, isNumeric, type Sentence } from './frames.ts';
import type { HeaderReading } from './header.ts';
import type { ColumnType } from './labels.ts';
import type { Measure } from './units.ts';

/** One way to word a predicate. */
export interface Candidate extends Sentence, Measure {
  label: string;
  /** Further fields of a curated entry. */
  details?: PredicateEntry;
  /** It was written for this label. */
  isCurated?: boolean;
}

/** "has 5 gates" in 2019 becomes "had 5 gates in 2019". */
function addYear(says: string, year: string): string {
  const past = says.replace(/^(#[XY]#) (is|has) /, (_, slot, verb) => `${slot} ${verb === 'is' ? 'was' : 'had'} `);
  return `${past} in ${year}`;
}

/** Returns nothing if the reading's words do not fit the frame. */
export function fillFrame(frame: string, reading: HeaderReading, type: ColumnType): Candidate | undefined {
  const { words, year, unit, scale } = reading;
  const sentence = FRAMES[frame](words, type);
  // A count has no unit but what it counts.
  if (!sentence || (unit && frame.endsWith('-count')) || ((unit || scale) && !isNumeric(type))) return undefined;
  const label = [...(year ? [year] : []), ...words].join(' ');
  return { ...sentence, says: year ? addYear(sentence.says, year) : sentence.says, label, unit, scale };
}
