// Finds the mention of each node: its name with a qualifier if it has homonyms, or else its row's description.

import { fold, inflectName, isCommonNounPhrase, type Noun, toFoldedWords } from '../common/english/index.ts';
import { computeShare, memoize, memoizeById } from '../common/index.ts';
import { type Graph, RDF } from '../graph/index.ts';
import { createDerivedClassTest } from './classes.ts';
import { countQualifiedNames, NameIndex, removeQualifier, toNameKey } from './homonyms.ts';
import type { Kinds } from './kinds.ts';
import type { Labels } from './labels.ts';
import { createLiteralMentions } from './literal-mentions.ts';
import { type EntityMention, indexWords } from './mention.ts';
import type { DirectedPredicate, Predicate } from './predicate.ts';
import type { Profile } from './profile.ts';
import { type RowClass, RowDescriber, type Rows } from './rows/index.ts';
import { sampleEvenly } from './statistics.ts';

/** Beyond this many homonyms, a qualifier is not looked for. */
const MAX_HOMONYMS = 50;

/** `article` is the lexicon's choice for the entity's class. */
function applyArticle(text: string, label: string, article: boolean | undefined): string {
  if (article === undefined || /^the /i.test(label)) return text;
  if (article) return `the ${label}`;
  return text === `the ${label}` ? label : text;
}

export class Names {
  /** Nothing for a node that has no name or is deprecated. */
  readonly getEntity: (node: number) => EntityMention | undefined;
  /** Most names are common nouns, as in a thesaurus. */
  readonly areConcepts: boolean;
  private index?: NameIndex;
  private qualifiedNameCounts?: Map<string, number>;
  private readonly commonWords = new Set<string>();
  private readonly graph: Graph;
  private readonly labels: Labels;
  private readonly kinds: Kinds;
  private readonly rows: Rows;
  private readonly describer: RowDescriber;
  private readonly getDirectedPredicates: (node: number) => DirectedPredicate[];
  private readonly deprecatedNodes: Set<number>;
  /** A term, an entry or a pair of names takes no article and no qualifier. */
  private readonly isVerbatim: (node: number) => boolean;
  private readonly getLiteralMentions = memoize((predicate: Predicate) =>
    createLiteralMentions(this.graph.terms, predicate),
  );

  constructor(
    context: Pick<Profile, 'graph' | 'labels' | 'kinds' | 'rows' | 'getDirectedPredicates' | 'deprecatedNodes'>,
    sampleOfEntities: number[],
  ) {
    const { graph, labels, rows } = context;
    this.graph = graph;
    this.labels = labels;
    this.kinds = context.kinds;
    this.rows = rows;
    const classTests = (['Entry', 'Term', 'Link'] as const).map((name) => createDerivedClassTest(graph, name));
    this.isVerbatim = (node) => classTests.some((isMember) => isMember(node));
    this.getDirectedPredicates = context.getDirectedPredicates;
    this.deprecatedNodes = context.deprecatedNodes;
    this.describer = new RowDescriber(
      graph,
      labels,
      (node) => rows.getClass(node),
      ({ forward }, node) => this.getTarget(forward, node),
    );
    const sample = sampleOfEntities.flatMap((node) => labels.getLabel(node) ?? []);
    this.areConcepts =
      computeShare(sample, isCommonNounPhrase) > 0.7 && computeShare(sample, (label) => label.includes(' ')) > 0.3;
    const counts = new Map<string, number>();
    for (const word of sample.flatMap((label) => [...new Set(toFoldedWords(label))]))
      counts.set(word, (counts.get(word) ?? 0) + 1);
    for (const [word, count] of counts) if (count >= Math.max(6, 0.04 * sample.length)) this.commonWords.add(word);
    this.getEntity = memoizeById(graph.terms.size, (node) => this.createMention(node));
  }

  /** Every node that is no literal. */
  *nodes(): Iterable<number> {
    const { terms } = this.graph;
    for (let node = 0; node < terms.size; node++) if (!terms.isLiteral(node)) yield node;
  }

  /** The entities that go by a name or alias, in any letter case. */
  find(name: string, limit?: number, except?: number): number[] {
    this.index ??= new NameIndex(this.graph, this.labels);
    return this.index.find(name, limit, except);
  }

  /** The rows with this description. It scans every described row that can be an answer. */
  findDescribed(description: string): number[] {
    const key = toNameKey(description);
    const typePredicate = this.graph.terms.findIri(`${RDF}type`);
    return this.rows.classes
      .flatMap(({ kind, classId }) =>
        kind === 'event' || kind === 'entity' ? [...this.graph.backward.getNeighbors(classId, typePredicate)] : [],
      )
      .filter((node) => toNameKey(this.getEntity(node)?.answer.label ?? '') === key);
  }

  /** So many names hold this word that it tells nothing about any one of them. */
  isCommonWord(word: string): boolean {
    return this.commonWords.has(word);
  }

  /** The node at the far end of a directed predicate. */
  getTarget(directed: DirectedPredicate, node: number): EntityMention | undefined {
    if (!this.graph.terms.isLiteral(node)) return directed.reachesLiterals ? undefined : this.getEntity(node);
    return this.getLiteralMentions(directed.predicate)(node);
  }

  private describeRow(node: number, rowClass: RowClass): EntityMention | undefined {
    const description = this.describer.describeRow(node, rowClass);
    if (!description) return undefined;
    const value = this.graph.terms.value(node);
    const label = description.text.replace(/^the /, '');
    return {
      ...description,
      id: node,
      term: `<${value}>`,
      answer: { value, label },
      plural: false,
      noun: rowClass.kind === 'event' || rowClass.kind === 'entity' ? this.kinds.getNoun(node) : undefined,
      isPast: rowClass.kind === 'event' || rowClass.kind === 'observation',
      isDescribed: true,
      timePreposition: rowClass.isPeriod ? (rowClass.noun?.head === 'day' ? 'on' : 'in') : undefined,
      ...indexWords([label]),
    };
  }

  private createMention(node: number): EntityMention | undefined {
    const rowClass = this.rows.getClass(node);
    if (rowClass) return this.describeRow(node, rowClass);
    const stated = this.labels.listNames(node);
    if (!stated[0] || this.deprecatedNodes.has(node)) return undefined;
    const noun = this.kinds.getNoun(node);
    const shortName = this.isVerbatim(node) ? undefined : this.findShortName(stated[0], noun);
    const [bare, ...aliases] = shortName ? [shortName, ...stated] : stated;
    const homonyms = this.find(bare, MAX_HOMONYMS, node).filter((other) => !this.isVocabulary(other));
    const qualifier =
      homonyms.length && homonyms.length < MAX_HOMONYMS && !this.isVerbatim(node)
        ? this.findQualifier(node, bare, homonyms)
        : undefined;
    const label = qualifier ? `${bare} (${qualifier})` : bare;
    const inferred = this.isVerbatim(node) ? { text: bare, plural: false } : inflectName(bare, noun, this.areConcepts);
    const { plural } = inferred;
    const text = applyArticle(inferred.text, bare, this.kinds.getArticle(node));
    const value = this.graph.terms.value(node);
    const others = qualifier ? [bare, ...aliases] : aliases;
    return {
      id: node,
      term: `<${value}>`,
      answer: others.length ? { value, label, aliases: others } : { value, label },
      text: qualifier ? (text === `the ${bare}` ? `the ${label}` : label) : text,
      plural,
      noun,
      isPast: this.kinds.isPast(node),
      isUnique: !homonyms.length || qualifier !== undefined,
      ...indexWords([bare, ...aliases]),
    };
  }

  /** "Strange Days" for the album "Strange Days (album)", unless another node has that name, qualified or not. */
  private findShortName(name: string, noun: Noun | undefined): string | undefined {
    if (!noun || !name.endsWith(` (${noun.singular})`)) return undefined;
    const shortName = removeQualifier(name);
    this.qualifiedNameCounts ??= countQualifiedNames(this.labels);
    const isUnique = this.qualifiedNameCounts.get(toNameKey(shortName)) === 1 && !this.find(shortName, 1).length;
    return isUnique ? shortName : undefined;
  }

  /** A predicate or a class that only its label is said of: no reader takes a name to mean it. */
  private isVocabulary(node: number): boolean {
    const { forward, backward } = this.graph;
    const isLabelOnly =
      backward.offsets[node + 1] === backward.offsets[node] && forward.offsets[node + 1] - forward.offsets[node] === 1;
    return isLabelOnly && this.labels.isPredicate(node);
  }

  /** What sets an entity apart from all its homonyms: its kind, or a fact that each of them has otherwise. */
  private findQualifier(node: number, bare: string, homonyms: number[]): string | undefined {
    const isAvailable = (text: string): boolean =>
      text.length <= 40 && !fold(text).includes(fold(bare)) && !this.find(`${bare} (${text})`, 1).length;
    const noun = this.kinds.getNoun(node);
    const differs = (other: number): boolean => {
      const theirs = this.kinds.getNoun(other);
      if (!noun || !theirs || this.kinds.mayBe(other, noun)) return false;
      // Many a "town" is a "city" or a "municipality" too.
      return (
        theirs.category !== noun.category ||
        noun.category !== 'place' ||
        /^(river|lake|island|planet|moon|country|state)$/.test(noun.head)
      );
    };
    if (noun && homonyms.every(differs) && isAvailable(noun.singular)) return noun.singular;

    const getValueText = (directed: DirectedPredicate, value: number): string | undefined =>
      directed.reachesLiterals ? directed.predicate.values.getLabel(value) : this.labels.getLabel(value);
    const candidates = this.getDirectedPredicates(node).filter(
      (directed) =>
        directed.isForward &&
        directed.isSingleValued &&
        /^(entity|time|text)$/.test(directed.predicate.phrasing.values),
    );
    // A year tells two storms or films apart better than a category does.
    const getRank = ({ reachesLiterals, predicate }: DirectedPredicate): number =>
      reachesLiterals ? (predicate.semantics.valueType === 'year' ? 1 : 2) : 0;
    for (const directed of candidates.sort((a, b) => getRank(a) - getRank(b) || b.sources.length - a.sources.length)) {
      const own = directed.getTargets(node);
      const text = own.length === 1 && getValueText(directed, own[0]);
      if (!text || !isAvailable(text)) continue;
      // A homonym must not have the value under any predicate, or the qualifier could be read as its own.
      const couldApplyTo = (other: number): boolean =>
        !directed.getTargets(other).length ||
        this.getDirectedPredicates(other).some(
          (theirs) =>
            theirs.isForward &&
            sampleEvenly(theirs.getTargets(other), 20).some(
              (value) => fold(getValueText(theirs, value) ?? '') === fold(text),
            ),
        );
      if (!homonyms.some(couldApplyTo)) return text;
    }
    return undefined;
  }
}
