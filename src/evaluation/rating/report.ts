import Papa from 'papaparse';
import { computeKrippendorffAlpha, computeMean, computePercentAgreement } from './agreement.ts';
import { type Criterion, SCALES, type Scores } from './criteria.ts';
import type { Item, Sample } from './sample.ts';

export interface Ballot {
  rater: string;
  /** By the item's id. */
  scores: Record<number, Scores>;
}

export interface Figures {
  criterion: Criterion;
  /** Null for all systems together. */
  system: string | null;
  ratings: number;
  /** Each question weighs the same. For a yes/no criterion this is the share of yes, from 0 to 1. */
  mean: number | null;
  agreement: number | null;
  alpha: number | null;
}

export interface RatingReport {
  raters: { name: string; rated: number }[];
  figures: Figures[];
}

function computeFigures(items: Item[], ballots: Ballot[], criterion: Criterion, system: string | null): Figures {
  const units = items
    .filter((item) => system === null || item.system === system)
    .map(({ id }) => ballots.flatMap(({ scores }) => scores[id]?.[criterion] ?? []));
  return {
    criterion,
    system,
    ratings: units.flat().length,
    mean: computeMean(units.flatMap((unit) => computeMean(unit) ?? [])),
    agreement: computePercentAgreement(units),
    alpha: computeKrippendorffAlpha(units, SCALES[criterion].measure),
  };
}

export function reportRatings({ items, criteria }: Sample, ballots: Ballot[]): RatingReport {
  const systems = [...new Set(items.map(({ system }) => system))].sort();
  return {
    raters: ballots.map(({ rater, scores }) => ({ name: rater, rated: Object.keys(scores).length })),
    figures: criteria.flatMap((criterion) =>
      [...systems, null].map((system) => computeFigures(items, ballots, criterion, system)),
    ),
  };
}

/** The byte-order mark tells a spreadsheet that it is UTF-8. */
function formatCsv(fields: string[], data: unknown[][]): string {
  return `\ufeff${Papa.unparse({ fields, data }, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}

export function formatFiguresCsv({ figures }: RatingReport): string {
  return formatCsv(
    ['criterion', 'system', 'ratings', 'mean', 'percent_agreement', 'krippendorff_alpha'],
    figures.map((row) => [row.criterion, row.system ?? '(all)', row.ratings, row.mean, row.agreement, row.alpha]),
  );
}

/** One row for each rater and question. */
export function formatRatingsCsv({ items, criteria }: Sample, ballots: Ballot[]): string {
  return formatCsv(
    ['rater', 'item', 'system', 'question', ...criteria],
    ballots.flatMap(({ rater, scores }) =>
      items
        .filter(({ id }) => scores[id])
        .map(({ id, system, question }) => [rater, id, system, question, ...criteria.map((name) => scores[id][name])]),
    ),
  );
}
