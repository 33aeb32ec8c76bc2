// Model-labelled verdicts on an earlier model's rewritings. They decide which rephrasings the shipped model may make.
import { fileURLToPath } from 'node:url';
import { type Example, type GrammarDraft, readJsonLines } from '../../src/common/index.ts';
import { Rephrasings } from '../../src/language/neural/index.ts';
import { describeRewrite } from '../../src/language/neural/rewrite-rules.ts';

interface Review {
  draft: GrammarDraft;
  wording: string;
  verdict: keyof typeof VOTES;
}

/**
 * A rephrasing is kept if its weighted votes are positive. A negative vote weighs more than a positive one.
 */
const VOTES = { better: 1, same: -1, worse: -2.5 };

/** Those that the lessons make, less those that reviews voted down, with those that they voted up twice. */
export async function listApprovedRephrasings(lessons: Example[]): Promise<Rephrasings> {
  const votes = new Map<string, number>();
  for await (const { value } of readJsonLines(fileURLToPath(new URL('reviews.jsonl.gz', import.meta.url)))) {
    const { draft, wording, verdict } = value as Review;
    const change = describeRewrite(draft, wording);
    votes.set(change, (votes.get(change) ?? 0) + VOTES[verdict]);
  }
  const learned = [...new Rephrasings().extendedBy(lessons).changes].filter((change) => (votes.get(change) ?? 1) > 0);
  return new Rephrasings([...learned, ...[...votes].flatMap(([change, sum]) => (sum >= 2 ? [change] : []))]);
}
