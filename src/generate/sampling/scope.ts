// Resolves the options that restrict a run to the graph's own predicates, types and nodes.
import { closest, distance } from 'fastest-levenshtein';
import { fold, getLocalName, identifierToWords, type Noun, toNoun } from '../../common/english/index.ts';
import { hasMember, InputError, intersectSets, type Settings, uniteSets } from '../../common/index.ts';
import type { DirectedPredicate, Predicate, Profile, StatedType } from '../../schema/index.ts';
import type { QueryInstance } from '../instances/index.ts';

export type ScopeOptions = Partial<Pick<Settings, 'predicates' | 'types' | 'topics' | 'where' | 'cover'>>;

export interface Scope {
  steps: Set<DirectedPredicate>;
  /** Every answer has one of these nouns. */
  nouns?: Noun[];
  /** A question names one of these nodes. */
  topics?: Uint32Array;
  /** A question involves one of the `selected` rows, and no other row of their tables. */
  rows?: { selected: Uint32Array; all: Uint32Array };
  /** The nodes that a walk may start from, if not all. */
  anchors?: Uint32Array;
}

const MAX_COMPARED_NAMES = 200_000;

function suggestName(name: string, candidates: Iterable<string>): string {
  const byKey = new Map(
    Iterator.from(candidates)
      .take(MAX_COMPARED_NAMES)
      .map((candidate) => [fold(candidate), candidate]),
  );
  const key = fold(name);
  const nearest = byKey.size ? closest(key, [...byKey.keys()]) : undefined;
  const match =
    nearest && distance(key, nearest) <= Math.max(2, key.length / 3)
      ? nearest
      : byKey.keys().find((other) => other.includes(key));
  return match ? ` Did you mean "${byKey.get(match)}"?` : '';
}

function findPredicates(profile: Profile, name: string): Predicate[] {
  const predicates = profile.findPredicates(name);
  if (predicates.length) return predicates;
  const suggestion = suggestName(
    name,
    profile.predicates.map(({ phrasing }) => phrasing.label),
  );
  throw new InputError(`The graph has no predicate "${name}".${suggestion} \`querist inspect\` lists those it has.`);
}

function findSteps(profile: Profile, name: string): DirectedPredicate[] {
  const predicates = findPredicates(profile, name);
  const usable = predicates.filter(({ skipReason }) => !skipReason);
  if (usable.length) return usable.flatMap(({ forward, backward }) => [forward, backward]);
  throw new InputError(
    `The predicate "${name}" is skipped because ${predicates[0].skipReason}. To keep it, set "skip": false in a lexicon.`,
  );
}

function parseNoun(name: string): Noun {
  return toNoun(identifierToWords(name).toLowerCase() || name);
}

function findStatedType(profile: Profile, name: string): StatedType | undefined {
  return profile.types.listTypes().find(({ id, noun }) => {
    const iri = profile.graph.terms.value(id);
    return iri === name || getLocalName(iri) === name || noun.singular.toLowerCase() === parseNoun(name).singular;
  });
}

/** The members of a stated class, or else the nodes whose inferred noun is `name`. */
function findClassMembers(profile: Profile, name: string): Uint32Array {
  const noun = parseNoun(name);
  const isMember = (node: number): boolean =>
    !profile.graph.terms.isLiteral(node) && profile.kinds.getNoun(node) === noun;
  return (
    findStatedType(profile, name)?.members ??
    uniteSets(profile.directedPredicates.map(({ sources }) => sources.filter(isMember)))
  );
}

function findNoun(profile: Profile, name: string): Noun {
  if (findClassMembers(profile, name).length) return findStatedType(profile, name)?.noun ?? parseNoun(name);
  throw new InputError(`The graph has no type "${name}". \`querist inspect\` lists those it has.`);
}

/** The spellings by which a user may refer to an object of `predicate`. */
function listSpellings({ graph: { terms }, labels }: Profile, predicate: Predicate, node: number): string[] {
  const label = terms.isLiteral(node) ? predicate.values.getLabel(node) : labels.getLabel(node);
  return label ? [label, terms.value(node)] : [terms.value(node)];
}

function findObjects(profile: Profile, predicate: Predicate, value: string): Uint32Array {
  const key = fold(value.trim());
  return predicate.statistics.objects.filter((node) =>
    listSpellings(profile, predicate, node).some((spelling) => fold(spelling) === key),
  );
}

/** An entity, a cell's value or a class. */
function findTopic(profile: Profile, name: string): Uint32Array {
  const byIri = profile.graph.terms.findIri(name);
  const entities = Uint32Array.from(byIri >= 0 ? [byIri] : profile.names.find(name));
  const valueSteps = profile.directedPredicates.filter(({ reachesLiterals }) => reachesLiterals);
  const values = valueSteps.map(({ predicate }) => findObjects(profile, predicate, name));
  const nodes = uniteSets([entities, ...values]);
  if (nodes.some((node) => profile.getDirectedPredicates(node).length)) return nodes;
  const members = findClassMembers(profile, name);
  if (members.length || nodes.length) return members.length ? members : nodes;
  const described = profile.names.findDescribed(name);
  if (described.length) return Uint32Array.from(described).sort();
  function* listNames(): Generator<string> {
    for (const { sources, predicate } of profile.directedPredicates)
      for (const node of sources) yield listSpellings(profile, predicate, node)[0];
  }
  throw new InputError(`The graph has no entity, value or class called "${name}".${suggestName(name, listNames())}`);
}

/** Conditions on one column are alternatives; conditions on different columns must all hold. */
function selectRows(profile: Profile, conditions: string[]): NonNullable<Scope['rows']> {
  const matches = conditions.map((condition) => {
    const separator = condition.indexOf('=');
    const [column, value] = [condition.slice(0, separator).trim(), condition.slice(separator + 1)];
    const predicates = findPredicates(profile, column);
    const rows = predicates.flatMap((predicate) =>
      Array.from(findObjects(profile, predicate, value), (node) => predicate.backward.getTargets(node)),
    );
    if (rows.length) return { predicates, rows: uniteSets(rows) };
    const values = Array.from(
      predicates[0].statistics.objects,
      (node) => listSpellings(profile, predicates[0], node)[0],
    );
    throw new InputError(`No row has "${value}" in the column "${column}".${suggestName(value, values)}`);
  });
  const byColumn = [...Map.groupBy(matches, ({ predicates }) => predicates[0]).values()];
  const selected = byColumn
    .map((alternatives) => uniteSets(alternatives.map(({ rows }) => rows)))
    .reduce(intersectSets);
  if (!selected.length) throw new InputError(`No row satisfies all of: ${conditions.join(', ')}.`);
  const subjects = matches.flatMap(({ predicates }) => predicates.map(({ statistics }) => statistics.subjects));
  return {
    selected,
    all: uniteSets([
      ...subjects,
      ...profile.types
        .getSharedTypes(selected)
        .slice(0, 1)
        .map(({ members }) => members),
    ]),
  };
}

/** Every subject, or in a graph made from tables every row. */
function selectAllRows({ graph, types, directedPredicates }: Profile): NonNullable<Scope['rows']> {
  const subjects = uniteSets(directedPredicates.filter(({ isForward }) => isForward).map(({ sources }) => sources));
  const tables = types.listTypes().filter(({ id }) => graph.tables.some(({ type }) => type === graph.terms.value(id)));
  const all = tables.length ? intersectSets(subjects, uniteSets(tables.map(({ members }) => members))) : subjects;
  return { selected: all, all };
}

export function resolveScope(profile: Profile, options: ScopeOptions): Scope {
  const topics = options.topics && uniteSets(options.topics.map((name) => findTopic(profile, name)));
  const rows = options.where && selectRows(profile, options.where);
  const listNeighbours = (node: number): Uint32Array[] =>
    profile.getDirectedPredicates(node).map((step) => step.getTargets(node));
  return {
    steps: new Set(options.predicates?.flatMap((name) => findSteps(profile, name)) ?? profile.directedPredicates),
    nouns: options.types?.map((name) => findNoun(profile, name)),
    topics,
    rows: rows ?? (options.cover ? selectAllRows(profile) : undefined),
    anchors: topics ?? (rows && uniteSets([rows.selected, ...[...rows.selected].flatMap(listNeighbours)])),
  };
}

export function isInScope({ nouns, topics, rows }: Scope, instance: QueryInstance): boolean {
  if (!nouns && !topics && !rows) return true;
  const { profile, template, answers } = instance;
  const mentioned = instance.listMentions().map(({ id }) => id);
  if (topics && !mentioned.some((node) => hasMember(topics, node))) return false;
  if (rows) {
    const nodes = [...mentioned, ...template.variables.flatMap((variable) => [...instance.getMembers(variable)])];
    const involved = nodes.filter((node) => hasMember(rows.all, node));
    if (!involved.length || !involved.every((node) => hasMember(rows.selected, node))) return false;
  }
  return (
    !nouns ||
    answers.every(({ id, noun }) =>
      nouns.some((expected) => expected === noun || profile.types.getTypes(id).some((type) => type.noun === expected)),
    )
  );
}
