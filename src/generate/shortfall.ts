import type { Settings } from '../common/index.ts';
import type { Profile } from '../schema/index.ts';
import type { Selection } from './selection.ts';
import { REJECTIONS, type Rejection, type RejectionCounts } from './validation/index.ts';

const RESTRICTING_OPTIONS = [
  'hops',
  'shapes',
  'predicates',
  'types',
  'topics',
  'where',
  'difficulty',
  'paired',
  'choices',
] as const;

/** Why a run found fewer questions than were requested, and what the user can change. */
export function explainShortfall(
  profile: Profile,
  settings: Settings,
  selection: Selection,
  rejections: RejectionCounts,
): string {
  if (!profile.directedPredicates.length)
    return 'the graph has no predicate that is fit to ask about. `querist inspect` shows why each was skipped.';
  if (selection.deferredCount) return 'every other question found would reveal the answer to one of these.';
  // A question type sets the shapes itself.
  const restrictions = RESTRICTING_OPTIONS.filter((option) => settings[option]).map((option) =>
    option === 'shapes' && settings.questionType ? 'question type' : option,
  );
  const within = restrictions.length ? ` within the chosen ${restrictions.join(', ')}` : '';
  const sentences = [`the data has no ${selection.takenCount ? 'other ' : ''}question${within}.`];
  const counts = (Object.entries(rejections) as [Rejection, number][]).filter(([reason]) => reason !== 'no-match');
  if (counts.length) {
    const [reason, count] = counts.reduce((a, b) => (b[1] > a[1] ? b : a));
    const share = Math.round((100 * count) / counts.reduce((sum, [, own]) => sum + own, 0));
    // Advice about --choices applies only to a run that has it.
    const cause = settings.choices ? REJECTIONS[reason] : REJECTIONS[reason].replace(/\. Lower --choices$/, '');
    sentences.push(`Of the rejected queries, ${share}% ${cause}.`);
  }
  if (!selection.takenCount) sentences.push('`querist inspect` shows what was understood.');
  return sentences.join(' ');
}
