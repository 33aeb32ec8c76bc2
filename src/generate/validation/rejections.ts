/** Why a draw gave no question. Each reason is worded for a shortfall: its cause, and what the user can change. */
export const REJECTIONS = {
  'no-match': 'matched no facts',
  'too-many-answers': 'had too many answers. Raise --max-answers, or leave out --choices',
  incomplete: 'may have answers that the data states only in another form',
  'duplicate-predicate': 'state facts that are asked through another predicate',
  'unnamed-answer': 'had an answer with no name, or two with one name. Give names in a lexicon',
  'ambiguous-name': 'named something whose name is missing or shared. Give names in a lexicon',
  'redundant-constraint': 'had a constraint or a hop that changes nothing. Try fewer hops',
  'answer-leak': 'contained their own answer',
  tie: 'had a tie, or too few values to compare',
  implausible: 'were true but not worth asking',
  'out-of-scope': 'fell outside --where, --topic or --type',
  'other-level': 'were of another level. Allow more levels in --difficulty',
  'too-easy': 'were unlike those that the system failed on. Grade a larger set for --hard-for',
  'no-distractors': 'had too few safe distractors. Lower --choices',
  'other-type': 'do not suit this type of question',
  'small-group': 'had too few distinct values for a group. Lower --choices',
  'unsupported-query': 'have no wording in this language',
  'no-form': 'need a form that the lexicon lacks. `querist inspect --write-prompt` asks a language model for the forms',
  vague: 'were about things that have no noun. Give nouns in a lexicon',
  repetitive: 'could only be worded repetitively',
  'hard-to-read': 'were too hard to read. Try fewer hops',
  'other-language': 'would mix two languages',
  'no-sql': 'could not be written in SQL',
  unverified: 'could not be confirmed on the endpoint',
} as const;

export type Rejection = keyof typeof REJECTIONS;
export type RejectionCounts = Partial<Record<Rejection, number>>;

export function addRejections(counts: RejectionCounts, reason: Rejection, count = 1): void {
  counts[reason] = (counts[reason] ?? 0) + count;
}
