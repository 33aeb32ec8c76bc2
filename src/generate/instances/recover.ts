// From a stored question back to its instance. It loads the SPARQL parser, so it is imported on demand.
import type { Question } from '../../common/index.ts';
import { findTerm, getEitherOrPair, type Query } from '../../query/index.ts';
import { parseSparql } from '../../query/sparql/index.ts';
import type { EntityMention, Profile } from '../../schema/index.ts';
import { instantiateTemplate, type QueryInstance } from './instance.ts';
import { getTemplate, type Template } from './template.ts';
import { createThreshold } from './thresholds.ts';

function bindParameter(profile: Profile, template: Template, term: string, index: number): EntityMention | undefined {
  for (const { expression, access } of template.plan.nodes) {
    const isThreshold =
      expression.kind === 'filter' && typeof expression.operand === 'object' && expression.operand.parameter === index;
    const predicate = isThreshold && access && profile.getPredicate(access.predicateId);
    if (predicate) return createThreshold(predicate, term);
  }
  const node = findTerm(profile.graph.terms, term);
  if (node < 0) return undefined;
  const step = template.joins.find(({ parameter }) => parameter === index)?.step.reversed ?? template.answerStep;
  return step ? profile.names.getTarget(step, node) : profile.names.getEntity(node);
}

function tryGetTemplate(profile: Profile, query: Query): Template | undefined {
  try {
    return getTemplate(profile, query);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Undefined if the question has no answer, did not come from this graph, or names what the graph has lost. */
export function recoverInstance(profile: Profile, { sparql, mentions }: Question): QueryInstance | undefined {
  const parsed = parseSparql(sparql, (iri) => profile.types.predicates.includes(profile.graph.terms.findIri(iri)));
  const template = parsed && tryGetTemplate(profile, parsed.query);
  if (!parsed || !template) return undefined;
  // SPARQL lists an either-or pair in sorted order, and the question in its own.
  const isSwapped = getEitherOrPair(parsed.query) && parsed.terms[0] !== `<${mentions[0]?.value}>`;
  const terms = isSwapped ? parsed.terms.toReversed() : parsed.terms;
  const parameters = terms.map((term, index) => bindParameter(profile, template, term, index));
  if (!parameters.every((parameter) => parameter !== undefined)) return undefined;
  const instance = instantiateTemplate(profile, template, parameters);
  return instance?.members.length ? instance : undefined;
}
