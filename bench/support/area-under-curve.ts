/** The probability that a positive outscores a negative; a tie counts as half. */
export function computeAreaUnderCurve(positives: number[], negatives: number[]): number {
  let wins = 0;
  for (const a of positives) for (const b of negatives) wins += (Math.sign(a - b) + 1) / 2;
  return wins / positives.length / negatives.length;
}
