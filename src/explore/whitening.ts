import { addScaled, computeCentroid, dot } from './embedder.ts';

/** The lower triangle of the covariance within groups, plus its mean variance on the diagonal to keep it stable. */
function computeWithinGroupCovariance(groups: Float32Array[][], means: Float32Array[]): Float32Array[] {
  const rows = Array.from(means[0], (_, i) => new Float32Array(i + 1));
  for (const [g, group] of groups.entries()) {
    for (const vector of group) {
      const offset = vector.map((value, i) => value - means[g][i]);
      for (const [i, row] of rows.entries()) addScaled(row, offset, offset[i]);
    }
  }
  const ridge = rows.reduce((sum, row, i) => sum + row[i], 0) / rows.length || 1;
  for (const [i, row] of rows.entries()) row[i] += ridge;
  return rows;
}

/**
 * Fits a transform that makes the within-group covariance isotropic, as linear discriminant analysis does.
 */
export function fitWhitening(groups: Float32Array[][]): (vector: Float32Array) => Float32Array {
  const means = groups.map(computeCentroid);
  const origin = computeCentroid(means);
  const factor = computeWithinGroupCovariance(groups, means);
  /** Forward substitution, in place, for the first `length` values. */
  function solve(values: Float32Array, length: number): Float32Array {
    for (let i = 0; i < length; i++) values[i] = (values[i] - dot(values.subarray(0, i), factor[i])) / factor[i][i];
    return values;
  }
  // Cholesky's factorisation, row by row.
  for (const [i, row] of factor.entries()) row[i] = Math.sqrt(row[i] - dot(solve(row, i).subarray(0, i), row));
  return (vector) =>
    solve(
      vector.map((value, i) => value - origin[i]),
      vector.length,
    );
}
