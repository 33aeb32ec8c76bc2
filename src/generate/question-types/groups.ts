// The types that join several one-hop questions on the same predicate: matching and ordering.
import type { Question } from '../../common/index.ts';
import { termToNTriples } from '../../graph/index.ts';
import { areNearDuplicates, createFalseNegativeTest, toLabelled } from '../distractors/index.ts';
import { isTemporal, type QueryInstance } from '../instances/index.ts';
import { computeQuestionId } from '../question-builder.ts';
import { isInScope, isMeasure, MIN_RELATIVE_DIFFERENCE, measureMembers } from '../sampling/index.ts';
import type { Rejection } from '../validation/index.ts';
import { type Conversion, formatListQuestion } from './conversion.ts';

interface Member {
  instance: QueryInstance;
  question: Question;
}

const DRAWS_PER_MEMBER = 6;

/** It asks for the only object of one subject, so one triple pattern proves it. */
function isLookup({ template: { joins }, parameters, answers }: QueryInstance): boolean {
  const [{ step, parameter }] = joins;
  const isDirect = joins.length === 1 && parameter === 0 && step.isForward;
  return isDirect && answers.length === 1 && step.countTargets(parameters[0].id) === 1;
}

function getSubjectTerm({ instance }: Member): string {
  return termToNTriples(instance.profile.graph.terms, instance.parameters[0].id);
}

/** `optionCount` members of which every two are compatible, sorted so that a group has one query. */
function drawGroup(conversion: Conversion, areCompatible: (a: Member, b: Member) => boolean): Member[] | Rejection {
  const { instance, question, builder, sampler, stratum, optionCount } = conversion;
  if (!isLookup(instance) || question.choices) return 'other-type';
  const random = builder.createRandom(question.id);
  const members: Member[] = [{ instance, question }];
  for (let attempt = 0; attempt < DRAWS_PER_MEMBER * optionCount && members.length < optionCount; attempt++) {
    const draw = sampler.drawRandomly(stratum, random);
    if (typeof draw === 'string' || !isLookup(draw) || !isInScope(sampler.scope, draw)) continue;
    if (draw.parameters[0].noun !== instance.parameters[0].noun) continue;
    const built = builder.build(draw, question.shape);
    if (typeof built === 'string') continue;
    const candidate = { instance: draw, question: built };
    if (members.every((member) => areCompatible(member, candidate))) members.push(candidate);
  }
  if (members.length < optionCount) return 'small-group';
  return members.sort((a, b) => (getSubjectTerm(a) < getSubjectTerm(b) ? -1 : 1));
}

/** The fields that both types share. The level is that of `first`, the question that the group was drawn for. */
function mergeEvidence(first: Question, members: Member[], sparql: string): Question {
  const questions = members.map(({ question }) => question);
  return {
    ...first,
    id: computeQuestionId(sparql),
    mentions: questions.flatMap(({ mentions }) => mentions),
    facts: questions.flatMap(({ facts }) => facts),
    sources: questions.flatMap(({ sources }) => sources),
    passages: [...new Set(questions.flatMap(({ passages = [] }) => passages))],
    explanation: questions.map(({ explanation }) => explanation).join(' '),
    sparql,
    cypher: undefined,
    sql: undefined,
  };
}

/** Shuffles the items into any order but their own. */
function shuffleOptions({ builder }: Conversion, id: string, items: Question['mentions']): Question['mentions'] {
  const random = builder.createRandom(id);
  const options = items.map(toLabelled);
  while (options.every(({ value }, index) => value === items[index].value)) random.shuffle(options);
  return options;
}

export function buildMatching(conversion: Conversion): Question | Rejection {
  const [{ step }] = conversion.instance.template.joins;
  const isText = !isMeasure(step) && !isTemporal(step.predicate);
  // Each answer is a distractor for every other member, so it must keep guarantee 5.
  const isWrongFor = (a: Member, b: Member): boolean => !createFalseNegativeTest(a.instance)(b.instance.answers[0].id);
  const members = drawGroup(
    conversion,
    (a, b) =>
      !areNearDuplicates(a.instance.answers[0], b.instance.answers[0], isText) && isWrongFor(a, b) && isWrongFor(b, a),
  );
  if (typeof members === 'string') return members;
  const rows = members.map((member, index) => `(${index + 1} ${getSubjectTerm(member)})`).join(' ');
  const sparql = `SELECT ?answer WHERE { VALUES (?position ?item) { ${rows} } ?item <${step.predicate.statistics.iri}> ?answer } ORDER BY ?position`;
  const merged = mergeEvidence(conversion.question, members, sparql);
  const prompts = members.map(({ question }) => question.question);
  const answers = members.map(({ question }) => question.answers[0]);
  const options = shuffleOptions(conversion, merged.id, answers);
  return {
    ...merged,
    question: formatListQuestion(conversion.instructions.match, options, prompts),
    answers,
    prompts,
    options,
  };
}

export function buildOrdering(conversion: Conversion): Question | Rejection {
  const { profile, template } = conversion.instance;
  const [{ step }] = template.joins;
  if (!isMeasure(step)) return 'other-type';
  const isTime = isTemporal(step.predicate);
  const measure = (members: Member[]): ReturnType<typeof measureMembers> =>
    measureMembers(profile, step, Uint32Array.from(members, ({ instance }) => instance.parameters[0].id).sort());
  const members = drawGroup(conversion, (a, b) => {
    const [x, y] = [a.question.answers[0], b.question.answers[0]];
    // A year and a date in it have no order.
    if (x.label === y.label || (isTime && x.datatype !== y.datatype)) return false;
    const [low, high] = measure([a, b]) ?? [];
    return !!high && high.magnitude - low.magnitude > (isTime ? 0 : MIN_RELATIVE_DIFFERENCE * Math.abs(high.magnitude));
  });
  if (typeof members === 'string') return members;
  const ordered = measure(members)?.flatMap(({ node }) =>
    members.filter(({ instance }) => instance.parameters[0].id === node),
  );
  if (!ordered) return 'tie';
  const sparql = `SELECT ?answer WHERE { VALUES ?answer { ${members.map(getSubjectTerm).join(' ')} } ?answer <${step.predicate.statistics.iri}> ?value } ORDER BY ?value`;
  const merged = mergeEvidence(conversion.question, ordered, sparql);
  const answers = ordered.map(({ instance }) => instance.parameters[0].answer);
  const options = shuffleOptions(conversion, merged.id, answers);
  const stem = conversion.instructions.order(step.predicate.phrasing.label, isTime);
  return { ...merged, question: formatListQuestion(stem, options), answers, mentions: options, options };
}
