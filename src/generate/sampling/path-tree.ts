// All the sets that a sequence of moves builds from one source, as a tree whose leaves are numbered. Any leaf can be
// read at any time, so a run needs no memory of its draws to avoid repeating them.
import type { PartialSet } from './partial-set.ts';
import type { DrawSequence } from './sweep.ts';

/** The alternatives for one move, in a fixed random order. */
export interface Branches {
  /** Their number. Where that is slow to find, any number above `index` will do if there are more. */
  getSize(index: number): number;
  get(index: number): PartialSet | undefined;
}

/** The subtrees of this many branches are cached, and enumerated completely. */
const MAX_CACHED_BRANCHES = 12;
/** The leaves tried below each branch of a wider node. */
const MAX_LEAVES_PER_BRANCH = 48;

export function createBranches(size: number, get: Branches['get']): Branches {
  return { getSize: () => size, get };
}

export const NO_BRANCHES: Branches = createBranches(0, () => undefined);

/** Takes each branch of the first move once before it takes any twice. */
export class PathTree implements DrawSequence<PartialSet | undefined> {
  private readonly branches: Branches;
  private readonly expand?: (set: PartialSet, branchIndex: number) => PathTree;
  private subtrees?: (PathTree | undefined)[];

  constructor(branches: Branches, expand?: (set: PartialSet, branchIndex: number) => PathTree) {
    this.branches = branches;
    this.expand = expand;
  }

  mayHave(index: number): boolean {
    const size = this.branches.getSize(index);
    if (index < size || !this.expand) return index < size;
    if (size > MAX_CACHED_BRANCHES) return index < size * MAX_LEAVES_PER_BRANCH;
    for (let branch = 0; branch < size; branch++)
      if (this.getSubtree(branch)?.mayHave(Math.floor(index / size))) return true;
    return false;
  }

  get(index: number): PartialSet | undefined {
    const size = this.branches.getSize(index);
    if (!this.expand || !size) return index < size ? this.branches.get(index) : undefined;
    return this.getSubtree(index % size)?.get(Math.floor(index / size));
  }

  private getSubtree(branchIndex: number): PathTree | undefined {
    this.subtrees ??= [];
    if (branchIndex in this.subtrees) return this.subtrees[branchIndex];
    const set = this.branches.get(branchIndex);
    const subtree = set && this.expand?.(set, branchIndex);
    if (branchIndex < MAX_CACHED_BRANCHES) this.subtrees[branchIndex] = subtree;
    return subtree;
  }
}
