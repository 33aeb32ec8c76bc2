// Finds what a graph calls things: which predicates hold names, aliases and descriptions, and in which language.

import { getLocalName, identifierToWords, toNoun } from '../common/english/index.ts';
import { computeShare, findMode, InputError, isNullMarker, memoize, memoizeById } from '../common/index.ts';
import { BASE, type Graph, RDF, RDFS } from '../graph/index.ts';
import { createDerivedClassTest } from './classes.ts';
import { createTextFormatter, decodeEntities, invertName } from './display.ts';
import { getWikidataLabel } from './phrasing/built-in/wikidata.ts';
import { type PredicateStatistics, sampleEvenly } from './statistics.ts';

const MAX_NAME_LENGTH = 100;
// These match the words of a predicate's IRI.
/** Best first. A second one of these is an alias, where a second title is not. */
const SYNONYMOUS = [/^pref(erred)? label$/, /^label$/, /^(full |display |common |official )?name$/];
const NAMING = [...SYNONYMOUS, /^(title|headline)$/];
/** "product name", but not "last name". */
const NAMING_IF_UNIQUE =
  /^(?!first|last|given|family|middle|nick|user|file|short|alt).+ (name|title|label)$|^(desc|description|caption|term)$/;
const ALIAS =
  /^(alt(ernat(iv)?e)? (label|name|title)|hidden label|alias|also known as|aka|synonym|has exact synonym|short name)(e?s)?$/;
const DESCRIPTION = /^(description|desc|comment|abstract|summary|definition|short description)$/;
const GIVEN_NAME = /^(given|first) ?name$/;
const FAMILY_NAME = /^((family|last) ?name|surname)$/;
const ID_FORMS = [
  /^[A-Za-z]*\d+$|^[a-z_]*[-_.]\d+$/, // Q42, item_7
  /^[mg]\.\w+$/, // Freebase's m.02mjmr
  /[0-9a-f]{8}-?[0-9a-f]{4}/, // a hash or a UUID
  /__|^\P{L}*$/u, // DBpedia's helper nodes; no letters at all
  /\.(jpe?g|png|gif|svg|html?|pdf|php)$|[?=&]\w+=|^www\.|\.(com|org|net)$/, // a file or a web address
];
const LOOKS_LIKE_ID = new RegExp(ID_FORMS.map(({ source }) => source).join('|'), 'iu');
/** "Apollo_11" is no id. */
const NUMBERED_NAME = /^\p{Lu}\p{Ll}+_\d{1,4}$/u;
const PASCAL_CASE = /^(\p{Lu}\p{Ll}{2,}){2,}$/u;
/** "P31" and "RO_0002" say nothing, but "address2" does. */
const OPAQUE_TERM = /^(?![a-z]{3,}_?\d$)([A-Za-z]{0,5}_?\d+|\P{L}*)$/u;

// A predicate that only may give names does so if its values are mostly distinct and short, and name what nothing else does.
const MIN_DISTINCT = 0.8;
const SHORT_PHRASE = /^[^.]{1,60}\.?$/;
const MIN_SHORT = 0.9;
const MAX_NAMED_ALREADY = 0.5;
/** How many of a type's members are looked at, and the share with labels that makes labels the rule. */
const SAMPLED_MEMBERS = 50;
const MIN_LABELLED = 0.6;
const COMPOSITE_SAMPLE_SIZE = 10;
const MAX_RECORD_DEGREE = 30;
const MIN_KEY_PART_LENGTH = 4;
const MAX_LANGUAGES_LISTED = 30;

export class Labels {
  /** The predicates that hold names, aliases and descriptions. */
  readonly naming: PredicateStatistics[];
  readonly aliasing: PredicateStatistics[];
  readonly describing: PredicateStatistics[];
  /** Those for names and for aliases. */
  readonly holdingNames: PredicateStatistics[];
  readonly language: string;
  /** Whether a node is an entry of a glossary, word list or question sheet, whose name is used as written. */
  private readonly isEntry: (node: number) => boolean;
  /** What a reader sees. Nothing if the graph offers only an id. */
  readonly getLabel: (node: number) => string | undefined;
  private readonly synonymous: PredicateStatistics[];
  private readonly predicates: Set<number>;
  private readonly nameParts: PredicateStatistics[];
  private readonly typePredicate: number;
  private readonly directClaim: number;
  private readonly graph: Graph;
  private readonly statistics: PredicateStatistics[];
  private readonly userNames: Map<string, string>;

  constructor(
    graph: Graph,
    statistics: PredicateStatistics[],
    language: string | undefined,
    userNames: Map<string, string>,
    statedNaming: PredicateStatistics[] = [],
  ) {
    this.statistics = statistics;
    this.graph = graph;
    this.userNames = userNames;
    const keyed = statistics
      .filter((predicate) => graph.terms.isLiteral(predicate.objects[0]))
      .map((predicate) => ({ predicate, key: identifierToWords(getLocalName(predicate.iri)).toLowerCase() }));
    const matching = (pattern: RegExp): PredicateStatistics[] =>
      keyed.filter(({ key }) => pattern.test(key)).map(({ predicate }) => predicate);
    const isNameLike = ({ objects, subjects }: PredicateStatistics): boolean =>
      objects.length >= MIN_DISTINCT * subjects.length &&
      computeShare(sampleEvenly(objects), (object) => SHORT_PHRASE.test(graph.terms.value(object))) > MIN_SHORT;
    const certainNaming = [...new Set([...statedNaming, ...NAMING.flatMap(matching)])];
    const named = (predicate: PredicateStatistics): number =>
      computeShare(sampleEvenly(predicate.subjects), (node) =>
        certainNaming.some(({ id }) => graph.forward.count(node, id)),
      );
    this.naming = [
      ...certainNaming,
      ...matching(NAMING_IF_UNIQUE).filter(
        (predicate) => named(predicate) < MAX_NAMED_ALREADY && isNameLike(predicate),
      ),
    ];
    this.aliasing = matching(ALIAS);
    this.holdingNames = [...this.naming, ...this.aliasing];
    this.synonymous = [...SYNONYMOUS.flatMap(matching), ...this.aliasing];
    this.predicates = new Set(statistics.map(({ id }) => id));
    this.describing = matching(DESCRIPTION);
    this.nameParts = [...matching(GIVEN_NAME).slice(0, 1), ...matching(FAMILY_NAME).slice(0, 1)];
    this.typePredicate = graph.terms.findIri(`${RDF}type`);
    this.isEntry = createDerivedClassTest(graph, 'Entry');
    this.directClaim = graph.terms.findIri('http://wikiba.se/ontology#directClaim');
    this.language = this.chooseLanguage(language?.toLowerCase());
    this.getLabel = memoizeById(graph.terms.size, (node) => this.findLabel(node));
  }

  /** Labels that prefer the values of `predicates` to any other name. */
  withNamingPredicates(predicates: PredicateStatistics[]): Labels {
    return predicates.length
      ? new Labels(this.graph, this.statistics, this.language, this.userNames, predicates)
      : this;
  }

  private chooseLanguage(requested: string | undefined): string {
    const languages = this.naming
      .flatMap(({ objects }) => sampleEvenly(objects))
      .map((label) => this.graph.terms.language(label).split('-')[0]);
    if (requested) {
      const isRequested = (label: number): boolean =>
        this.graph.terms.language(label).split('-')[0] === requested.split('-')[0];
      if (!languages.length || languages.includes('') || this.naming.some(({ objects }) => objects.some(isRequested)))
        return requested;
      throw new InputError(
        `The graph has no names in "${requested}". It has: ${[...new Set(languages)].sort().slice(0, MAX_LANGUAGES_LISTED).join(', ')}.`,
      );
    }
    return languages.includes('en') || languages.includes('') ? 'en' : (findMode(languages) ?? 'en');
  }

  /** 0 for the chosen language, then a dialect of it, then no language; Infinity for a foreign one. */
  getLanguageRank(literal: number): number {
    const language = this.graph.terms.language(literal);
    if (language === this.language) return 0;
    if (language === '' || language === 'mul') return 2;
    return language.startsWith(`${this.language}-`) ? 1 : Infinity;
  }

  private isReadable(term: number): boolean {
    return this.graph.terms.isLiteral(term) && this.getLanguageRank(term) < Infinity;
  }

  private listTexts(node: number, statistics: PredicateStatistics[]): string[] {
    const { forward, terms } = this.graph;
    const found: string[] = [];
    for (const { id } of statistics) {
      const literals = forward.getNeighbors(node, id);
      const ranked =
        literals.length > 1
          ? [...literals].sort((a, b) => this.getLanguageRank(a) - this.getLanguageRank(b) || 0)
          : literals;
      for (const literal of ranked) {
        if (this.isReadable(literal)) found.push(normalizeSpaces(terms.value(literal)));
      }
    }
    return found;
  }

  private findStatedName(node: number): string | undefined {
    const parts = this.nameParts.length === 2 ? this.listTexts(node, this.nameParts) : [];
    const names = this.listTexts(node, this.naming);
    // With a first and a last name, "title" is a job.
    const isTitleOnly =
      parts.length === 2 &&
      !this.naming.some(({ id, iri }) => !/title$/i.test(iri) && this.graph.forward.count(node, id));
    return isTitleOnly ? parts.join(' ') : names[0];
  }

  /** The IRI of a table's row is no name; nor is that of an entity whose class nearly always has labels. */
  private readonly isLabelledType = memoize(
    (type: number): boolean =>
      this.graph.tables.some((table) => table.type === this.graph.terms.value(type)) ||
      computeShare(sampleEvenly(this.graph.backward.getNeighbors(type, this.typePredicate), SAMPLED_MEMBERS), (node) =>
        this.findStatedName(node),
      ) >= MIN_LABELLED,
  );

  /** Its members' IRIs are joined from their own values, as in `award/Ann_Lee_2017_Physics`, so they are keys and not names. */
  private readonly hasCompositeIris = memoize((type: number): boolean => {
    const { forward, backward, terms } = this.graph;
    const isComposite = (node: number): boolean => {
      if (backward.getDegree(node) > 0 || forward.getDegree(node) > MAX_RECORD_DEGREE) return false;
      const key = toComparable(getLocalName(terms.value(node)));
      const objects = new Set(
        this.statistics.flatMap(({ id }) => (id === this.typePredicate ? [] : [...forward.getNeighbors(node, id)])),
      );
      const parts = [...objects].filter((object) => {
        const part = toComparable(terms.isLiteral(object) ? terms.value(object) : getLocalName(terms.value(object)));
        return part.length >= MIN_KEY_PART_LENGTH && part !== key && key.includes(part);
      });
      return parts.length >= 2 && parts.some((part) => !terms.isLiteral(part));
    };
    const members = sampleEvenly(backward.getNeighbors(type, this.typePredicate), COMPOSITE_SAMPLE_SIZE);
    return computeShare(members, isComposite) >= MIN_LABELLED;
  });

  /** For the class of a table's rows. A database's names stay as they are stored, since its SQL returns them. */
  private readonly getNameFormatter = memoize((type: number): ((name: string) => string) | undefined => {
    const { tables, terms, backward, sqlMapping } = this.graph;
    if (sqlMapping || !tables.some((table) => table.hasNames && table.type === terms.value(type))) return undefined;
    const members = sampleEvenly(backward.getNeighbors(type, this.typePredicate), SAMPLED_MEMBERS);
    const arePeople = toNoun(this.getTermLabel(type) ?? 'row').category === 'person';
    return createTextFormatter(
      members.flatMap((node) => this.findStatedName(node) ?? []),
      arePeople,
    );
  });

  private formatName(node: number, name: string): string {
    if (this.graph.tables.length === 0) return name;
    const [type] = this.graph.forward.getNeighbors(node, this.typePredicate);
    return (type !== undefined && this.getNameFormatter(type)?.(name)) || name;
  }

  private findLabel(node: number): string | undefined {
    const { terms, forward } = this.graph;
    const chosen = this.userNames.size
      ? (this.userNames.get(terms.value(node)) ?? this.userNames.get(getLocalName(terms.value(node))))
      : undefined;
    if (chosen) return chosen;
    const stated = this.findStatedName(node);
    if (stated !== undefined) {
      if (this.isEntry(node)) return this.userNames.get(stated) ?? stated;
      const isId = /^Q\d+$|^https?:\/\//.test(stated);
      return isId || stated.length > MAX_NAME_LENGTH || isNullMarker(stated)
        ? undefined
        : (this.userNames.get(stated) ?? this.formatName(node, stated));
    }
    const isForeign = this.naming.some(({ id }) => forward.count(node, id));
    const hasKeyIris = (type: number): boolean => this.isLabelledType(type) || this.hasCompositeIris(type);
    if (isForeign || forward.getNeighbors(node, this.typePredicate).some(hasKeyIris)) return undefined;
    const name = extractIriName(terms.value(node));
    // "JohnSmith", but not "McCartney" or "iPhone".
    return name && PASCAL_CASE.test(name) && !/^Mac/.test(name) ? name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ') : name;
  }

  /** Its label, then every other name that the graph gives it in the chosen language. Not remembered. */
  listNames(node: number): string[] {
    const label = this.findLabel(node);
    const { forward } = this.graph;
    let stated = 0;
    for (const { id } of this.synonymous) stated += forward.count(node, id);
    const isAsStated = !this.userNames.size && (this.graph.tables.length === 0 || label === this.findStatedName(node));
    if (!label || (stated < 2 && !this.aliasing.length && isAsStated)) return label ? [label] : [];
    return [...new Set([label, ...this.listTexts(node, this.synonymous)])].filter(
      (name) => name === label || !isNullMarker(name),
    );
  }

  /**
   * Visits every name that `listNames` gives any node, and perhaps more. A stated name comes once, with its literal, which is
   * several times as quick as asking each node; any other comes with its node.
   */
  forEachPossibleName(visit: (term: number, name: string) => void): void {
    const { terms } = this.graph;
    for (const { objects } of this.holdingNames) {
      for (let i = 0; i < objects.length; i++) {
        if (!this.isReadable(objects[i])) continue;
        const name = terms.value(objects[i]);
        visit(objects[i], name);
        const formatted = this.graph.tables.length > 0 ? invertName(decodeEntities(name)) : name;
        if (formatted !== name) visit(objects[i], formatted);
      }
    }
    const isCovered = new Uint8Array(terms.size);
    for (const { subjects } of this.userNames.size ? [] : this.naming) for (const node of subjects) isCovered[node] = 1;
    for (const { subjects } of this.nameParts) for (const node of subjects) isCovered[node] = 0;
    for (let node = 0; node < terms.size; node++) {
      const label = isCovered[node] || terms.isLiteral(node) ? undefined : this.findLabel(node);
      if (label) visit(node, label);
    }
  }

  isPredicate(node: number): boolean {
    return this.predicates.has(node);
  }

  getDescription(node: number): string | undefined {
    return this.listTexts(node, this.describing)[0];
  }

  /** The words for a predicate or a type. English ones are preferred, whatever the language of the names. */
  getTermLabel(term: number): string | undefined {
    const { terms, forward, backward } = this.graph;
    const iri = terms.value(term);
    const holder = backward.getNeighbors(term, this.directClaim)[0] ?? term;
    const labels = [terms.findIri(`${RDFS}label`), ...this.naming.map(({ id }) => id)]
      .flatMap((predicate) => [...forward.getNeighbors(holder, predicate)])
      .filter((label) => terms.isLiteral(label));
    const english = labels.find((label) => /^(en\b|$)/.test(terms.language(label)));
    if (english !== undefined) return normalizeSpaces(terms.value(english));
    const foreign = labels.find((label) => this.isReadable(label)) ?? labels[0];
    const fallback = foreign === undefined ? undefined : normalizeSpaces(terms.value(foreign));
    return getWikidataLabel(iri) ?? extractIriLabel(iri) ?? fallback;
  }
}

function toComparable(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** With single spaces between its words. */
function normalizeSpaces(text: string): string {
  return /[^\S ]|^ | $| {2}/.test(text) ? text.replace(/\s+/g, ' ').trim() : text;
}

function extractIriName(iri: string): string | undefined {
  if (iri.startsWith(`${BASE}blank/`) || /^(mailto|tel|data):/.test(iri)) return undefined;
  const name = getLocalName(iri).replace(/^Category:/, '');
  const isId = LOOKS_LIKE_ID.test(name) && !NUMBERED_NAME.test(name);
  return isId || name.length > MAX_NAME_LENGTH || isNullMarker(name)
    ? undefined
    : normalizeSpaces(name.replaceAll('_', ' '));
}

/** The last part of an IRI or of a Freebase path such as `people.person.place_of_birth`, if it is words. */
export function extractIriLabel(iri: string): string | undefined {
  const name = getLocalName(iri).replace(/^(\w+\.){2,}/, '');
  return OPAQUE_TERM.test(name) ? undefined : name;
}
