// Estimates how well questions tend to read. It weights the strata, and a short run prefers the better questions.
import { computeShare, memoizeWeakly, type Question } from '../../common/index.ts';
import { type DirectedPredicate, type EntityMention, type Profile, sampleEvenly } from '../../schema/index.ts';
import type { QueryInstance } from '../instances/index.ts';
import type { QueryShape } from './shapes.ts';
import { eitherOrStrategy } from './strategies/rankings.ts';

const FACTORS = {
  literalChain: 0.15,
  literalClaim: 0.18,
  linkRow: 0.5,
  longDescription: 0.05,
  opaqueName: 0.02,
  nounlessClue: 0.02,
  defect: 0.15,
};
const MAX_FLUENT_LENGTH = 140;
const NAME_SAMPLE_SIZE = 8;
/** "480558", "0021-9290(71)90011-X", "2935_DS_1" or "abr50-a5". */
const OPAQUE_NAME = /^(?:(?!.*\p{L}{2})(?=.*\d{5})|(?=\S*\d)(?=\S*_)\S+$|[a-z]+\d[a-z\d-]*$)/u;

const MAX_RARE_FACT_COUNT = 10;

/** A predicate with fewer facts is rare. In a small graph, none is. */
const getMinFactCount = memoizeWeakly(({ predicates }: Profile) => {
  const largest = predicates.reduce((max, { statistics }) => Math.max(max, statistics.factCount), 0);
  return Math.min(MAX_RARE_FACT_COUNT, largest / MAX_RARE_FACT_COUNT);
});
const getNameFactors = memoizeWeakly((_: Profile) => new Map<DirectedPredicate, number>());

/** How readable the names or descriptions of the sources of `step` are. */
function computeNameFactor({ rows, labels }: Profile, { sources, reversed }: DirectedPredicate): number {
  if (reversed.reachesLiterals) return 1;
  const rowClass = rows.getClass(sources[0]);
  if (rowClass) return rowClass.isNested ? FACTORS.longDescription : rowClass.kind === 'link' ? FACTORS.linkRow : 1;
  const isOpaque = (node: number): boolean => OPAQUE_NAME.test(labels.getLabel(node) ?? '');
  return 1 - (1 - FACTORS.opaqueName) * computeShare(sampleEvenly(sources, NAME_SAMPLE_SIZE), isOpaque);
}

function estimateStepQuality(profile: Profile, step: DirectedPredicate): number {
  const { interest, semantics, statistics } = step.predicate;
  const getNameFactor = (end: DirectedPredicate): number =>
    getNameFactors(profile).getOrInsertComputed(end, () => computeNameFactor(profile, end));
  const isKey = semantics.role === 'name' || semantics.role === 'qualifier';
  // A predicate with a few facts is usually an accident of extraction, or about the data set itself.
  const support = Math.min(1, statistics.factCount / getMinFactCount(profile));
  const nameFactor = Math.min(getNameFactor(step), getNameFactor(step.reversed));
  return support * nameFactor * (isKey ? 1 : interest.values * interest.wording);
}

/** For the queries of `queryShape` that start with `step`. From 0 to 1, and never 0. */
export function estimateQuality(
  profile: Profile,
  { shape, strategy, moves }: QueryShape,
  step: DirectedPredicate,
): number {
  let quality = estimateStepQuality(profile, step);
  // "The flight whose customer is Inmarsat" identifies a thing by a value that it only happens to have alone.
  if (moves[0] === 'extend' && step.reversed.reachesLiterals) quality *= FACTORS.literalChain;
  if (!step.isForward && shape !== 'superlative' && strategy !== eitherOrStrategy)
    quality *= step.predicate.interest.clue;
  if (!profile.hasNouns && step.reversed.reachesLiterals && shape === 'single') quality *= FACTORS.nounlessClue;
  // "Is Human the race of Robin?"
  if (shape === 'yes-no' && step.reachesLiterals && step.predicate.phrasing.asNoun) quality *= FACTORS.literalClaim;
  // An either-or question holds two descriptions.
  const hasLongNames = (profile.rows.getClass(step.sources[0])?.entry.key.length ?? 0) > 1;
  return strategy === eitherOrStrategy && hasLongNames ? quality * FACTORS.longDescription : quality;
}

/** For one question, given that of its stratum: its other predicates, names and answers count too. */
export function estimateQuestionQuality(
  instance: QueryInstance,
  { question }: Question,
  stratumQuality: number,
): number {
  const { profile, template, answers, query } = instance;
  const steps = template.variables
    .filter(({ isStatement }) => !isStatement)
    .flatMap(({ joins, measures }) => [...joins.map(({ step }) => step), ...measures]);
  const shown = [...instance.listMentions(), ...(query.kind === 'select' ? answers : [])];
  const hasAddedQualifier = ({ answer: { label, aliases } }: EntityMention): boolean =>
    aliases !== undefined && label.startsWith(`${aliases[0]} (`);
  const defects = [
    shown.some(hasAddedQualifier),
    shown.some(({ id, answer }) => !profile.graph.terms.isLiteral(id) && OPAQUE_NAME.test(answer.label)),
    // A zero often stands for a missing value.
    query.kind === 'select' && answers[0]?.answer.label === '0',
    question.length > MAX_FLUENT_LENGTH,
    template.variables.filter(({ isMediator }) => !isMediator).length > 2,
  ];
  const quality = Math.min(stratumQuality, ...steps.map((step) => estimateStepQuality(profile, step)));
  return quality * FACTORS.defect ** defects.filter(Boolean).length;
}
