import Papa from 'papaparse';
import { InputError } from '../../../common/index.ts';
import {
  type Ballot,
  type Criterion,
  drawSample,
  type Entry,
  formatFiguresCsv,
  formatRatingsCsv,
  parseEntries,
  type RatingReport,
  reportRatings,
  type Sample,
  toEntry,
} from '../../../evaluation/rating/index.ts';
import { readReviewedQuestions, type SetSource } from './questions.ts';

export type SystemSource = { name: string } & ({ set: SetSource } | { text: string });

function parseTableEntries(text: string, name: string): Entry[] {
  const { data, meta } = Papa.parse<Record<string, string>>(text, {
    header: true,
    skipEmptyLines: 'greedy',
    transformHeader: (header) => header.trim().toLowerCase(),
  });
  if (!meta.fields?.includes('question'))
    throw new InputError(`${name}: a table of questions needs a column named “question”.`);
  return data.map(({ id, question }, index) => toEntry({ id, question }, index, `${name}, row ${index + 2}`));
}

async function readEntries(system: SystemSource): Promise<Entry[]> {
  if ('text' in system) {
    const isTable = /\.[ct]sv(?: \(\d+\))?$/i.test(system.name);
    return (isTable ? parseTableEntries : parseEntries)(system.text, system.name);
  }
  const entries: Entry[] = [];
  for await (const question of readReviewedQuestions(system.set)) entries.push(toEntry(question, 0, system.name));
  return entries;
}

export async function sampleSystems(input: {
  systems: SystemSource[];
  size: number;
  seed: number;
  criteria?: Criterion[];
  aligned: boolean;
}): Promise<Sample> {
  const systems = input.systems.map(async (system, index) => {
    const entries = await readEntries(system);
    // Unrelated files share their line numbers and serial ids too.
    if (!input.aligned) for (const entry of entries) entry.key = entry.key.replace(/^\d+$/, `${index}:$&`);
    return { name: system.name, entries };
  });
  return drawSample(await Promise.all(systems), input);
}

export interface Ratings {
  sample: Sample;
  ballots: Ballot[];
}

export async function reportStudy({ sample, ballots }: Ratings): Promise<RatingReport> {
  return reportRatings(sample, ballots);
}

export async function exportStudy({ sample, ballots, table }: Ratings & { table: string }): Promise<string> {
  return table === 'ratings' ? formatRatingsCsv(sample, ballots) : formatFiguresCsv(reportRatings(sample, ballots));
}
