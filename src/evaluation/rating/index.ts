export { computeKrippendorffAlpha, computePercentAgreement } from './agreement.ts';
export { CRITERIA, type Criterion, SCALES, type Scale, type Scores } from './criteria.ts';
export { parseEntries, toEntry } from './entries.ts';
export {
  type Ballot,
  type Figures,
  formatFiguresCsv,
  formatRatingsCsv,
  type RatingReport,
  reportRatings,
} from './report.ts';
export { blindItems, drawSample, type Entry, type Item, type Sample, type System } from './sample.ts';
