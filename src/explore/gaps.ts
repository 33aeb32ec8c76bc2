// What people asked, whatever its grammar: paraphrase groups with their counts, and the gaps among them.
import type { Answer, Labelled } from '../common/index.ts';
import { EXPLORED_VERSION, type ExploredQuestion } from './record.ts';

export const GROUP_STATUSES = ['gap', 'answered', 'off-topic'] as const;
export type GroupStatus = (typeof GROUP_STATUSES)[number];

export interface QuestionGroup {
  status: GroupStatus;
  /** The most frequent wording. */
  question: string;
  /** The number of times that any of its wordings was asked. A service's suggestion counts as one. */
  count: number;
  /** Every wording, the most frequent first. */
  wordings: { question: string; count: number }[];
  mentions: Labelled[];
  answers?: Answer[];
}

/** What people ask about one entity and the graph does not answer. */
export interface Gap {
  /** Null for the questions that name nothing in the graph. */
  entity: Labelled | null;
  /** The number of times that they were asked. */
  count: number;
  /** One wording for each group of paraphrases, the most frequent first. */
  questions: string[];
  version: typeof EXPLORED_VERSION;
}

const getCount = ({ found, count = 1 }: ExploredQuestion): number => (found ? count : 0);

export const sumCounts = (items: readonly { count: number }[]): number =>
  items.reduce((sum, { count }) => sum + count, 0);

/** The most asked first, so the seeds that nobody asked are last. */
export function sortByCount(questions: readonly ExploredQuestion[]): ExploredQuestion[] {
  return questions.toSorted((a, b) => getCount(b) - getCount(a));
}

function createGroup(members: ExploredQuestion[]): QuestionGroup {
  const { question, mentions = [], answers } = members.find(({ answered }) => answered) ?? members[0];
  const isRelevant = members.some(({ rejected }) => rejected !== 'off-topic' && rejected !== 'too-long');
  const wordings = members.map((member) => ({ question: member.question, count: getCount(member) }));
  const status = answers ? 'answered' : isRelevant ? 'gap' : 'off-topic';
  return { status, question, count: sumCounts(wordings), wordings, mentions, answers };
}

/** Puts every found question in exactly one group of paraphrases. The most asked group is first. */
export function groupQuestions(questions: readonly ExploredQuestion[]): QuestionGroup[] {
  const found = sortByCount(questions.filter((item) => item.found));
  // Version 0.1.0 stored no `paraphraseOf`, so each of its questions is a group.
  const groups = Map.groupBy(found, ({ paraphraseOf, question }) => paraphraseOf ?? question);
  return [...groups.values()].map(createGroup).sort((a, b) => b.count - a.count);
}

/** Groups the relevant, unanswered questions by the entities that they name, the most asked about first. */
export function findGaps(questions: readonly ExploredQuestion[]): Gap[] {
  const gaps = new Map<string | undefined, Gap>();
  const linked = questions.filter(({ answered }) => answered !== undefined);
  for (const { status, question, count, mentions } of groupQuestions(linked)) {
    if (status !== 'gap') continue;
    for (const entity of mentions.length > 0 ? mentions : [null]) {
      const gap = gaps.getOrInsert(entity?.value, { entity, count: 0, questions: [], version: EXPLORED_VERSION });
      gap.questions.push(question);
      gap.count += count;
    }
  }
  return [...gaps.values()].sort((a, b) => +!a.entity - +!b.entity || b.count - a.count);
}
