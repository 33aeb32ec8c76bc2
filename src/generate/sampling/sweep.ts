// Numbers the draws of a stratum. They go over its sources in passes: the first pass gives each source one draw, and
// each later pass twice as many as the one before. So a run covers all sources first, and an exhausted source is
// visited only a few times more.
import { getShuffledItem } from './permutations.ts';

/** The draws of one source, by index. */
export interface DrawSequence<Result> {
  /** False only if no later index gives a result either. */
  mayHave(index: number): boolean;
  get(index: number): Result;
}

interface Position {
  sourceIndex: number;
  drawIndex: number;
  /** The draws of each source in this pass, which is one more than it had in all earlier passes. */
  passSize: number;
}

/** Its state is only a cache: no result depends on earlier calls. */
export class Sweep<Result> {
  /** For each source, an index at which it is known to be exhausted, or 0. */
  private exhaustedAt?: Uint32Array;
  private cachedSourceIndex = -1;
  private cachedSequence?: DrawSequence<Result>;
  private readonly sources: Uint32Array;
  private readonly seed: number;
  private readonly openSequence: (source: number) => DrawSequence<Result>;

  constructor(sources: Uint32Array, seed: number, openSequence: (source: number) => DrawSequence<Result>) {
    this.sources = sources;
    this.seed = seed;
    this.openSequence = openSequence;
  }

  /** The first draw from `drawNumber` on whose source is not exhausted, or undefined if all are. */
  findNext(drawNumber: number): number | undefined {
    const { length } = this.sources;
    if (drawNumber < length) return drawNumber;
    let { sourceIndex, drawIndex, passSize } = this.locate(drawNumber);
    for (let skippedCount = 0; skippedCount < length; skippedCount++) {
      if (this.mayHave(sourceIndex, drawIndex))
        return (passSize - 1) * length + sourceIndex * passSize + drawIndex - (passSize - 1);
      if (++sourceIndex === length) {
        sourceIndex = 0;
        passSize *= 2;
      }
      drawIndex = passSize - 1;
    }
    return undefined;
  }

  draw(drawNumber: number): Result {
    const { sourceIndex, drawIndex } = this.locate(drawNumber);
    const result = this.getSequence(sourceIndex).get(drawIndex);
    // Checking now saves opening the source again in the next pass.
    this.mayHave(sourceIndex, drawIndex + 1);
    return result;
  }

  private locate(drawNumber: number): Position {
    const { length } = this.sources;
    let passSize = 1;
    while (drawNumber >= (2 * passSize - 1) * length) passSize *= 2;
    const offset = drawNumber - (passSize - 1) * length;
    const sourceIndex = Math.floor(offset / passSize);
    return { sourceIndex, drawIndex: passSize - 1 + offset - sourceIndex * passSize, passSize };
  }

  private mayHave(sourceIndex: number, drawIndex: number): boolean {
    this.exhaustedAt ??= new Uint32Array(this.sources.length);
    if (this.exhaustedAt[sourceIndex] && this.exhaustedAt[sourceIndex] <= drawIndex) return false;
    if (this.getSequence(sourceIndex).mayHave(drawIndex)) return true;
    this.exhaustedAt[sourceIndex] = drawIndex;
    return false;
  }

  private getSequence(sourceIndex: number): DrawSequence<Result> {
    if (sourceIndex !== this.cachedSourceIndex || !this.cachedSequence) {
      this.cachedSequence = this.openSequence(getShuffledItem(this.sources, this.seed, sourceIndex));
      this.cachedSourceIndex = sourceIndex;
    }
    return this.cachedSequence;
  }
}
