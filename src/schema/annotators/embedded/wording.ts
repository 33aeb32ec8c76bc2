// Chooses a column's sentence: the frames that the model proposes are filled, and the model scores each result.
import { type Candidate, fillFrame } from './candidates.ts';
import type { HeaderReading } from './header.ts';
import { type ColumnSample, renderStatement } from './inputs.ts';
import type { ColumnType } from './labels.ts';
import { type Probabilities, scoreStatement } from './model.ts';

export interface ScoredCandidate extends Candidate {
  uses: Probabilities<'uses'>;
}

export interface Proposal {
  candidate: Candidate;
  /** Multiplies the model's score. */
  weight: number;
}

const MAX_FRAMES = 3;
const MIN_PREFERRED_SCORE = 1;
const MIN_FRAME_PROBABILITY = 0.05;
/** A frame's probability to this power is its weight. */
const PRIOR_EXPONENT = 0.15;
/** A header's later readings are less likely. */
const READING_DECAY = 0.85;
/** A sentence that only suits ordering counts this much less than one that can be asked forward. */
const ORDERING_WEIGHT = 0.6;

/** The curated candidates, then every reading in the likeliest frames that it fits and in the attribute frame. */
export function listProposals(
  curated: Proposal[],
  readings: HeaderReading[],
  frames: Probabilities<'frame'>,
  type: ColumnType,
): Proposal[] {
  const fillReadings = (frame: string): Proposal[] =>
    readings.flatMap((reading, index) => {
      const candidate = fillFrame(frame, reading, type);
      const weight = Math.max(frames[frame], MIN_FRAME_PROBABILITY) ** PRIOR_EXPONENT * READING_DECAY ** index;
      return candidate ? { candidate, weight } : [];
    });
  const likeliest = Object.keys(frames)
    .filter((frame) => frames[frame] >= MIN_FRAME_PROBABILITY)
    .sort((a, b) => frames[b] - frames[a])
    .map(fillReadings)
    .filter(({ length }) => length)
    .slice(0, MAX_FRAMES);
  const filled = [...likeliest.flat(), ...fillReadings('attribute')];
  // "has more members" reads better than "has the higher number of members".
  const counts = fillReadings('has-count');
  const isBareCount = ({ candidate }: Proposal): boolean =>
    counts.length > 0 && /is the number of \S+ (for|in) #X#$/.test(candidate.says);
  const proposals = [
    ...curated,
    ...filled.flatMap((proposal) =>
      isBareCount(proposal) ? counts.map((count) => ({ ...count, weight: proposal.weight })) : proposal,
    ),
  ];
  const getKey = ({ candidate: { says, object, unit, scale } }: Proposal): string => [says, object, unit, scale].join();
  return [...Map.groupBy(proposals, getKey).values()].map(([first]) => first);
}

/** A proposal whose weight cannot beat the best score so far is not encoded, nor any after a sufficient one. */
export function selectCandidate(
  proposals: Proposal[],
  column: ColumnSample,
  isOrdered: boolean,
  sufficientProbability: number,
): ScoredCandidate | undefined {
  let best: ScoredCandidate | undefined;
  let bestScore = 0;
  for (const { candidate, weight } of proposals) {
    if (weight <= bestScore) continue;
    const uses = scoreStatement(column.header, renderStatement(candidate, column));
    const quality = Math.max(uses.forward, isOrdered ? ORDERING_WEIGHT * uses.ordering : 0);
    // A preference must not displace a usable sentence with one that would be left out.
    const score = (weight * quality >= MIN_PREFERRED_SCORE ? weight : Math.min(weight, 1)) * quality;
    if (score > bestScore) [best, bestScore] = [{ ...candidate, uses }, score];
    if (uses.forward >= sufficientProbability) break;
  }
  return best;
}
