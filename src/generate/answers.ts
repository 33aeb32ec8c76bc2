import { type Answer, formatNumber } from '../common/index.ts';
import { XSD } from '../graph/index.ts';
import type { LanguagePack } from '../language/index.ts';
import { getMagnitudeReader, getResult } from '../query/index.ts';
import { formatQuantity, type QueryInstance } from './instances/index.ts';

/** The answers of a question's record. Empty for a question that has none. */
export function listAnswers(instance: QueryInstance, pack: LanguagePack): Answer[] {
  const { query, template, profile, members } = instance;
  if (instance.exemplar) return [];
  if (query.kind === 'select') return instance.answers.map(({ answer }) => answer);
  const result = getResult(instance.evaluation);
  const value = String(result);
  if (query.kind === 'ask') return [{ value, label: result ? pack.yes : pack.no, datatype: `${XSD}boolean` }];
  const datatype = XSD + (Number.isInteger(result) ? 'integer' : 'decimal');
  if (query.kind === 'count') return [{ value, label: formatNumber(value, pack.lang), datatype }];
  const [measure] = template.variables[0].measures;
  if (query.operator === 'sum' || query.operator === 'avg')
    return [{ value, label: formatQuantity(measure.predicate, value), datatype }];
  // A minimum or a maximum is one of the graph's own literals.
  const getMagnitude = getMagnitudeReader(profile.graph.terms);
  const literals = [...members].flatMap((member) => [...measure.getTargets(member)]);
  const sign = query.operator === 'max' ? 1 : -1;
  const extreme = literals.reduce((a, b) => (sign * getMagnitude(b) > sign * getMagnitude(a) ? b : a));
  return [profile.names.getTarget(measure, extreme)?.answer ?? { value, label: value, datatype }];
}
