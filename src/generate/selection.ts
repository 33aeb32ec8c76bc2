// Decides which candidates become the run's questions: each once, within the quotas, and within a quiz's constraints.
import { LEVELS, type Level, type Settings } from '../common/index.ts';
import { BinaryQuotas } from './binary-quotas.ts';
import { type Candidate, parseQuestionJson } from './candidate.ts';
import { Coverage } from './coverage.ts';
import { positionCorrectChoice } from './distractors/index.ts';
import { KeySet } from './key-set.ts';
import { PredicateQuotas } from './predicate-quotas.ts';
import { MAX_QUIZ_SIZE, QuizConstraints, type Strictness } from './quiz-constraints.ts';
import type { Scope } from './sampling/index.ts';

/** This many deferred candidates show that the current constraints cannot be met. */
const MAX_DEFERRED = { base: 200, perQuestion: 8, perRow: 30, total: 20_000 };

/** How many questions of each level are requested. By default any level may fill the run. */
function computeLevelQuotas({ difficulty, count }: Settings): Record<Level, number> {
  if (!difficulty) return { easy: count, medium: count, hard: count };
  const listed = typeof difficulty === 'string' ? [difficulty] : difficulty;
  const shares = LEVELS.map((level) =>
    Array.isArray(listed) ? listed.filter((own) => own === level).length : (listed[level] ?? 0),
  );
  const sumShares = (end: number): number => shares.slice(0, end).reduce((a, b) => a + b, 0);
  const countUpTo = (end: number): number => Math.round((count * sumShares(end)) / sumShares(shares.length));
  return { easy: countUpTo(1), medium: countUpTo(2) - countUpTo(1), hard: count - countUpTo(2) };
}

/** Whether a run's state fits in a checkpoint. A quiz, a cover or a `hardFor` run remembers more, and is repeated. */
export function isResumable({ count, cover, failureModel }: Settings): boolean {
  return count > MAX_QUIZ_SIZE && !cover && !failureModel;
}

export class Selection {
  takenCount = 0;
  /** The number of questions whose correct option has been positioned. */
  positionedCount = 0;
  readonly levelQuotas: Record<Level, number>;
  readonly binaryQuotas: BinaryQuotas;
  readonly seen = new KeySet();
  private readonly settings: Settings;
  private readonly quiz?: QuizConstraints;
  private readonly coverage?: Coverage;
  private readonly predicateQuotas?: PredicateQuotas;
  /** Multiple choice never lets one question reveal another's answer. */
  private readonly minStrictness: Strictness;
  private strictness: Strictness;
  /** Candidates that the quiz or the coverage refused, kept until those are relaxed. */
  private deferred: Candidate[] = [];

  constructor(settings: Settings, { rows, steps }: Scope) {
    this.settings = settings;
    this.levelQuotas = computeLevelQuotas(settings);
    this.binaryQuotas = new BinaryQuotas(settings);
    this.minStrictness = settings.choices ? 1 : 0;
    this.strictness = settings.cover ? this.minStrictness : 2;
    // A pair shares its answer by design.
    if (settings.count <= MAX_QUIZ_SIZE && !settings.paired) this.quiz = new QuizConstraints(settings.count);
    if (settings.cover) this.coverage = new Coverage(rows?.selected.length ?? 0);
    if (settings.failureModel) this.predicateQuotas = new PredicateQuotas(settings.count, steps.size / 2);
  }

  get isFull(): boolean {
    return this.takenCount >= this.settings.count;
  }

  get openLevels(): Level[] {
    return LEVELS.filter((level) => this.levelQuotas[level] > 0);
  }

  get deferredCount(): number {
    return this.deferred.length;
  }

  /** So many candidates have been deferred that more draws would not help. */
  get isSaturated(): boolean {
    const { base, perRow, perQuestion, total } = MAX_DEFERRED;
    if (this.coverage) return this.deferred.length > base + perRow * this.coverage.rowCount;
    return this.deferred.length > (this.strictness === 2 ? base + perQuestion * this.settings.count : total);
  }

  /** True the first time that a query or its text is seen, unless a quota of it is full or it covers no row. */
  markSeen({ id, textHash, easier, binaryGroup, row, predicates }: Candidate): boolean {
    if ((this.coverage && row < 0) || this.predicateQuotas?.hasRoom(predicates) === false) return false;
    if ((binaryGroup && this.binaryQuotas.isFull(binaryGroup)) || (easier && !this.markSeen(easier))) return false;
    return this.seen.add(Number.parseInt(id.slice(2), 16)) && this.seen.add(textHash);
  }

  /** The JSON of the candidates that join the run. */
  take(candidates: Candidate[]): string[] {
    const lines = this.admitAll(
      this.settings.paired ? candidates.flatMap((own) => (own.easier ? [own.easier, own] : [])) : candidates,
    );
    while (this.coverage?.isPassComplete && this.deferred.length && !this.isFull) lines.push(...(this.relax() ?? []));
    return lines;
  }

  /** Retries the deferred candidates under weaker constraints. Undefined if none can be weakened. */
  relax(): string[] | undefined {
    const { coverage } = this;
    if (coverage && this.deferred.some(({ row }) => !coverage.hasRoom(row))) coverage.startNextPass();
    else if (this.strictness > this.minStrictness) this.strictness--;
    else {
      if (coverage?.isPassComplete) coverage.startNextPass();
      return undefined;
    }
    return this.admitAll(this.deferred.splice(0));
  }

  private admitAll(candidates: Candidate[]): string[] {
    const lines: string[] = [];
    // A "yes" that would upset the balance waits for the next "no", and the other way round.
    const unbalanced: Candidate[] = [];
    const hasRoom = ({ binaryGroup }: Candidate): boolean => !binaryGroup || this.binaryQuotas.hasRoom(binaryGroup);
    for (const candidate of this.quiz?.sortCandidates(candidates) ?? candidates) {
      if (!hasRoom(candidate)) unbalanced.push(candidate);
      else this.admit(candidate, lines);
      while (unbalanced.length && hasRoom(unbalanced[unbalanced.length - 1]))
        this.admit(unbalanced.pop() as Candidate, lines);
    }
    return lines;
  }

  private admit(candidate: Candidate, lines: string[]): void {
    const { level, binaryGroup, row, predicates, json, variants = [] } = candidate;
    if (this.isFull || this.levelQuotas[level] <= 0 || this.predicateQuotas?.hasRoom(predicates) === false) return;
    if (this.coverage?.hasRoom(row) === false || this.quiz?.tryAdd(candidate, this.strictness) === false) {
      this.deferred.push(candidate);
      return;
    }
    this.coverage?.add(row);
    this.predicateQuotas?.add(predicates);
    this.levelQuotas[level]--;
    if (binaryGroup) this.binaryQuotas.counts[binaryGroup]++;
    this.takenCount++;
    if (!this.settings.choices || binaryGroup) {
      lines.push(json, ...variants);
      return;
    }
    for (const question of [json, ...variants].map(parseQuestionJson)) {
      positionCorrectChoice(question, this.settings.seed, this.positionedCount);
      lines.push(JSON.stringify(question));
    }
    this.positionedCount++;
  }
}
