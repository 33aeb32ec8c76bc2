// Guarantee 2: a name that is unique in the sample may be shared on the server.

import { fold } from '../../common/english/index.ts';
import { runProbes } from '../../common/sparql/index.ts';
import { termToNTriples } from '../../graph/index.ts';
import { type EntityMention, forEachPredicate, sampleEvenly } from '../../schema/index.ts';
import type { Check, CheckContext, UnverifiedQuestion } from './check.ts';
import { findByName, type LabelConfig } from './names.ts';
import { toIri } from './terms.ts';

const MAX_HOMONYMS = 50;

async function getLabelConfig({
  profile: { labels },
  graph: { terms },
  statistics,
}: CheckContext): Promise<LabelConfig> {
  const labelPredicates = [...labels.naming, ...labels.aliasing];
  const literals = labelPredicates
    .flatMap(({ objects }) => sampleEvenly(objects))
    .filter((literal) => terms.isLiteral(literal));
  const languages = literals.filter((id) => labels.getLanguageRank(id) < Infinity).map((id) => terms.language(id));
  const predicates = labelPredicates.map(({ iri }) => iri);
  return {
    predicates,
    languages: [...new Set(languages.length ? languages : [''])],
    mayScan: await statistics.hasFewNames(predicates),
  };
}

/** For a name that is made of parts, such as a first and a last name: finds the nodes with the same parts. */
function buildNamePartsProbe(
  { graph: { terms, forward } }: CheckContext,
  node: number,
  name: string,
): string | undefined {
  const parts: string[] = [];
  forEachPredicate(forward, node, (predicate) => {
    for (const value of forward.getNeighbors(node, predicate)) {
      const text = terms.value(value);
      if (terms.isLiteral(value) && (name.startsWith(`${text} `) || name.endsWith(` ${text}`)))
        parts.push(`?answer <${terms.value(predicate)}> ${termToNTriples(terms, value)} .`);
    }
  });
  return parts.length > 1 ? `SELECT DISTINCT ?answer WHERE { ${parts.join(' ')} } LIMIT ${MAX_HOMONYMS}` : undefined;
}

/** A homonym that the sample describes is already disambiguated by a qualifier. Any other makes the question ambiguous. */
export const checkNames: Check = async (questions, context) => {
  const { client, profile, graph, isDescribed } = context;
  const listEntities = ({ instance }: UnverifiedQuestion): number[] =>
    instance
      .listMentions()
      .map(({ id }) => id)
      .filter((id) => !graph.terms.isLiteral(id));
  const names = new Map(questions.flatMap(listEntities).map((node) => [node, profile.labels.getLabel(node) ?? '']));
  const homonyms = await findByName(client, [...names.values()], await getLabelConfig(context));
  const probes = new Map<number, string>();
  for (const [node, name] of names) {
    const probe = !homonyms.get(name)?.includes(graph.terms.value(node)) && buildNamePartsProbe(context, node, name);
    if (probe) probes.set(node, probe);
  }
  const partMatches = await runProbes(client, [...probes.values()]);
  const areKnown = (iris?: (string | undefined)[]): boolean => iris?.every((iri) => iri && isDescribed(iri)) ?? false;
  const isUnique = (node: number): boolean => {
    const probe = probes.get(node);
    return (
      areKnown(homonyms.get(names.get(node) as string)) &&
      (!probe || areKnown(partMatches.get(probe)?.map(({ answer }) => toIri(answer))))
    );
  };
  return questions.filter((question) => listEntities(question).every(isUnique));
};

/** A question that names "blue" would miss "Blue" and "white, blue", which a reader would count. */
export const checkValues: Check = async (questions, { statistics }) => {
  const listTextValues = ({
    instance: { template, parameters },
  }: UnverifiedQuestion): [predicate: string, value: EntityMention][] =>
    template.joins
      .filter(({ step, source }) => !source && !step.isForward && step.predicate.phrasing.values === 'text')
      .map(({ step, parameter }) => [step.predicate.statistics.iri, parameters[parameter]]);
  await statistics.fetchValues(questions.flatMap(listTextValues).map(([predicate]) => predicate));
  const isUnambiguous = ([predicate, { answer }]: [string, EntityMention]): boolean => {
    const expected = fold(answer.label);
    const containsValue = (value: string): boolean =>
      fold(value.trim())
        .split(/[,;/]| and /)
        .map((item) => item.trim())
        .includes(expected);
    return statistics.getValues(predicate)?.filter(containsValue).length === 1;
  };
  return questions.filter((question) => listTextValues(question).every(isUnambiguous));
};
