import { type Forms, generateOptionsSchema, type Role, type ValueType } from '../../common/index.ts';
import type { TableReport } from '../../graph/index.ts';
import { type AnnotationSource, type Predicate, type Profile, sampleEvenly } from '../../schema/index.ts';
import { QuestionGenerator } from '../index.ts';

export interface PredicateReport {
  iri: string;
  label: string;
  facts: number;
  values: string;
  valueType: ValueType;
  role: Role;
  /** Where its wording comes from. */
  wording: AnnotationSource;
  /** In its wording, from 0 to 1. */
  confidence: number;
  says: string[];
  forms: Forms;
  unit?: string;
  singleValued: boolean;
  symmetric: boolean;
  inverseOf: string[];
  /** Why it is not asked about. */
  skipped?: string;
  /** It is skipped only because no annotator could word it with confidence. */
  uncertain: boolean;
  /** `subject` is the text in `question` that names the fact's subject, if the question asks for the object. */
  sample?: { question: string; answers: string[]; subject?: string };
}

/** What was understood of a graph, what was skipped, and why. */
export interface GraphReport {
  triples: number;
  entities: number;
  /** Those with a name that a question can use. An estimate in a large graph. */
  named: number;
  language: string;
  namingPredicates: string[];
  /** An inferred type's count is an estimate in a large graph. */
  types: { noun: string; count: number; inferred: boolean }[];
  predicates: PredicateReport[];
  /** How each table of a sheet or delimited file was read. */
  tables: TableReport[];
  notes: string[];
}

const SAMPLED_ENTITIES = 5000;
const SAMPLE_DRAWS = 150;
const MAX_INFERRED_TYPES = 25;

function sampleQuestions(profile: Profile): Map<Predicate, PredicateReport['sample']> {
  const settings = generateOptionsSchema.parse({ shapes: ['single', 'mediator', 'definition'], hops: [1] });
  const { sampler, builder } = new QuestionGenerator(profile, settings);
  const samples = new Map<Predicate, PredicateReport['sample']>();
  const forwardFirst = [...sampler.strata.entries()].sort(
    ([, a], [, b]) => Number(b.step.isForward) - Number(a.step.isForward),
  );
  for (const [stratum, { step, queryShape }] of forwardFirst) {
    for (let drawNumber = 0; drawNumber < SAMPLE_DRAWS && !samples.has(step.predicate); drawNumber++) {
      const draw = sampler.draw(stratum, drawNumber);
      if (typeof draw === 'string') continue;
      const result = builder.build(draw, queryShape.shape);
      if (typeof result === 'string') continue;
      const { question, answers } = result;
      const [{ text }] = draw.listMentions();
      const subject = step.isForward && queryShape.shape === 'single' && question.includes(text) ? text : undefined;
      samples.set(step.predicate, { question, answers: answers.map(({ label }) => label), subject });
    }
  }
  return samples;
}

/** What was understood and what was skipped, with a sample question for each predicate. */
export function inspect(profile: Profile): GraphReport {
  const { graph, labels, kinds, types } = profile;
  const isEntity = new Uint8Array(graph.terms.size);
  for (const directed of profile.directedPredicates)
    for (const node of directed.sources) isEntity[node] = Number(!graph.terms.isLiteral(node));
  const entities = Uint32Array.from(isEntity.keys()).filter((node) => isEntity[node]);
  const sample = sampleEvenly(entities, SAMPLED_ENTITIES);
  const extrapolateCount = (count: number): number => Math.round((count * entities.length) / (sample.length || 1));
  const inferred = new Map<string, number>();
  for (const node of sample) {
    const noun = types.getTypes(node).length ? undefined : kinds.getNoun(node)?.singular;
    if (noun) inferred.set(noun, (inferred.get(noun) ?? 0) + 1);
  }
  const compareByCount = (a: { count: number }, b: { count: number }): number => b.count - a.count;
  const samples = sampleQuestions(profile);
  return {
    triples: graph.tripleCount,
    entities: entities.length,
    named: extrapolateCount(sample.filter((node) => labels.getLabel(node)).length),
    language: labels.language,
    namingPredicates: labels.naming.map(({ iri }) => iri),
    types: [
      ...types
        .listTypes()
        .map(({ noun, members }) => ({ noun: noun.singular, count: members.length, inferred: false }))
        .sort(compareByCount),
      ...[...inferred]
        .map(([noun, count]) => ({ noun, count: extrapolateCount(count), inferred: true }))
        .sort(compareByCount)
        .slice(0, MAX_INFERRED_TYPES),
    ],
    predicates: profile.predicates
      .map((predicate): PredicateReport => {
        const { statistics, phrasing, forward, symmetric, inverses, skipReason } = predicate;
        return {
          iri: statistics.iri,
          label: phrasing.label,
          facts: statistics.factCount,
          values: phrasing.values,
          valueType: predicate.semantics.valueType,
          role: skipReason ? 'skip' : predicate.semantics.role,
          wording: predicate.entry.wording?.source ?? 'rules',
          confidence: predicate.entry.wording?.confidence ?? 0,
          forms: phrasing.forms,
          uncertain: predicate.skipCause === 'uncertain',
          says: phrasing.says,
          unit: phrasing.unit,
          singleValued: forward.isSingleValued,
          symmetric,
          inverseOf: inverses.map((inverse) => inverse.phrasing.label),
          skipped: skipReason,
          sample: samples.get(predicate),
        };
      })
      .sort((a, b) => b.facts - a.facts),
    tables: graph.tableReports,
    notes: graph.notes,
  };
}
