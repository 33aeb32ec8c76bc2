// What sort of thing a node is: from its stated type, else its description, else the predicates that it has.

import {
  extractDescribedNoun,
  getGeneralNoun,
  isFamiliarKind,
  isGeneral,
  type Noun,
  toNoun,
} from '../common/english/index.ts';
import { memoize, memoizeById } from '../common/index.ts';
import type { Graph } from '../graph/index.ts';
import type { Labels } from './labels.ts';
import type { DirectedPredicate } from './predicate.ts';
import type { Rows } from './rows/index.ts';
import { sampleEvenly } from './statistics.ts';
import type { Types } from './types.ts';

const SAMPLED_DESCRIPTIONS = 2000;
const MAX_DESCRIPTIONS_KEPT = 20_000;
/** A noun is usual if this many of the sample have it, or in a small graph this share. */
const MIN_FREQUENCY = { count: 3, share: 1 / 100 };
/** A general noun, such as "place", counts only where no fact points to a better one. */
const GENERAL_WEIGHT = 0.01;
/** A "director" is a kind of person, where a "mother" or a "member" is only a role. */
const OCCUPATION = /(?<!(m[oe]th|fath|broth|sist|daught|memb))er$|(or|ist|ian)$/;
/** A former state is gone, but a former president may well live. */
const DEFUNCT = /^(former|defunct|historical|extinct) (?!.*(president|minister|player|politician))/i;
/** "ancient poet", "painter (1863–1944)", "12th-century monk". It is sought only in a description's opening. */
const DECEASED = /^ancient|\d{3,4} ?[-–] ?(c\. ?)?\d{3,4}|\d(st|nd|rd|th)[- ]century/i;
const SCANNED_PREFIX_LENGTH = 200;

/** What a directed predicate says of the nodes that it reaches. */
export function getTargetNoun({ predicate: { phrasing }, isForward }: DirectedPredicate): Noun | undefined {
  return isForward ? phrasing.nouns.object : phrasing.nouns.subject;
}

function getTargetRole({ predicate, isForward }: DirectedPredicate): Noun | undefined {
  return isForward ? predicate.phrasing.role : undefined;
}

/** A "main country" is a country and a "parent" a person, but a "source" may be anything. */
function inferNounFromRole(role: Noun | undefined): Noun | undefined {
  if (!role || role.category === 'thing' || role.category === 'event') return undefined;
  return role.category === 'person' && !OCCUPATION.test(role.head) ? getGeneralNoun('person') : toNoun(role.head);
}

export class Kinds {
  readonly getNoun: (node: number) => Noun | undefined;
  /** Dead or dissolved, so spoken of in the past tense. */
  readonly isPast: (node: number) => boolean;
  private readonly getDescribedNoun: (node: number) => Noun | undefined;
  private readonly graph: Graph;
  private readonly labels: Labels;
  private readonly types: Types;
  private readonly rows: Rows;
  private readonly getDirectedPredicates: (node: number) => DirectedPredicate[];

  constructor(
    graph: Graph,
    labels: Labels,
    types: Types,
    getDirectedPredicates: (node: number) => DirectedPredicate[],
    rows: Rows,
  ) {
    this.graph = graph;
    this.labels = labels;
    this.types = types;
    this.rows = rows;
    this.getDirectedPredicates = getDirectedPredicates;
    // Many things share a description: "commune in France".
    const extractNoun = memoize(extractDescribedNoun, MAX_DESCRIPTIONS_KEPT);
    const findDescribedNoun = (node: number): Noun | undefined => {
      const description = labels.getDescription(node);
      return description ? extractNoun(description) : undefined;
    };
    const nounCounts = new Map<Noun | undefined, number>();
    const sample = labels.describing.flatMap(({ subjects }) => sampleEvenly(subjects, SAMPLED_DESCRIPTIONS));
    for (const noun of sample.map(findDescribedNoun)) nounCounts.set(noun, (nounCounts.get(noun) ?? 0) + 1);
    // A noun that the graph seldom uses is too often a misreading, or too odd to ask by: "which philatelist".
    this.getDescribedNoun = (node) => {
      const noun = findDescribedNoun(node);
      if (!noun || (nounCounts.get(noun) ?? 0) >= Math.min(MIN_FREQUENCY.count, MIN_FREQUENCY.share * sample.length))
        return noun;
      if (noun.category === 'thing' || (noun.category !== 'person' && !isFamiliarKind(noun.head))) return undefined;
      if (/^(team|club|band)$/.test(noun.head)) return toNoun(noun.head);
      return noun.category === 'place' ? noun : getGeneralNoun(noun.category);
    };
    this.isPast = memoizeById(graph.terms.size, (node) => this.hasEnded(node));
    this.getNoun = memoizeById(
      graph.terms.size,
      (node) =>
        this.getPeriodNoun(node) ??
        types.getTypes(node)[0]?.noun ??
        rows.getClass(node)?.noun ??
        this.getDescribedNoun(node) ??
        this.findEventNoun(node) ??
        this.inferNounFromPredicates(node),
    );
  }

  /** Whether the node's name takes the definite article, if the lexicon says so of one of its classes. */
  getArticle(node: number): boolean | undefined {
    return this.types.getTypes(node).find(({ article }) => article !== undefined)?.article;
  }

  /** A row of a time series is a day or a month, whatever its table is called. */
  private getPeriodNoun(node: number): Noun | undefined {
    const rowClass = this.rows.getClass(node);
    return rowClass?.isPeriod ? rowClass.noun : undefined;
  }

  /** "1959 Summer Universiade" */
  private findEventNoun(node: number): Noun | undefined {
    return /^(1[5-9]|20)\d\d([–-]\d+)? \p{L}/u.test(this.labels.getLabel(node) ?? '')
      ? getGeneralNoun('event')
      : undefined;
  }

  /** The noun that most of a node's facts point to. */
  private inferNounFromPredicates(node: number): Noun | undefined {
    let best: Noun | undefined;
    let bestWeight = 0;
    for (const directed of this.getDirectedPredicates(node)) {
      const noun = getTargetNoun(directed.reversed) ?? inferNounFromRole(getTargetRole(directed.reversed));
      const weight = noun ? Math.log2(1 + directed.countTargets(node)) * (isGeneral(noun) ? GENERAL_WEIGHT : 1) : 0;
      if (weight > bestWeight) [best, bestWeight] = [noun, weight];
    }
    return best;
  }

  private hasEnded(node: number): boolean {
    const hasEnd = this.getDirectedPredicates(node).some(
      (directed) => directed.isForward && directed.predicate.semantics.marksEnd,
    );
    const description = this.labels.getDescription(node) ?? '';
    if (hasEnd || DEFUNCT.test(description)) return true;
    return this.getNoun(node)?.category === 'person' && DECEASED.test(description.slice(0, SCANNED_PREFIX_LENGTH));
  }

  /** Whether the noun is true of the node, or so broad that it could be. */
  mayBe(node: number, noun: Noun): boolean {
    const own = this.getNoun(node);
    if (own?.head === noun.head || this.types.getTypes(node).some((type) => type.noun === noun)) return true;
    return own !== undefined && own.category === noun.category && (isGeneral(noun) || isGeneral(own));
  }

  /** A noun that is true of all the nodes, which `incoming` reach. */
  getSharedNoun(nodes: ArrayLike<number>, incoming: DirectedPredicate[]): Noun | undefined {
    const declaredNouns = incoming.map(getTargetNoun);
    const specific = declaredNouns.find((noun) => noun && !isGeneral(noun));
    const role = incoming.map(getTargetRole).find(Boolean);
    if (this.graph.terms.isLiteral(nodes[0])) return specific ?? declaredNouns[0];
    const period = this.getPeriodNoun(nodes[0]);
    if (period) return period;

    const stated = this.types.getSharedTypes(nodes);
    if (stated.length) {
      const expected = specific ?? role;
      const noun = (
        stated.find(
          (type) =>
            expected && type.noun.head.endsWith(expected.head) && type.noun.category === stated[0].noun.category,
        ) ?? stated[0]
      ).noun;
      // A band's members may be typed "solo artist", which is no way to ask for them.
      if (noun.category === 'person' && role?.head === 'member' && !specific) return getGeneralNoun('person');
      return isGeneral(noun) && specific?.category === noun.category ? specific : noun;
    }

    const first = this.getNoun(nodes[0]);
    let sameNoun = true;
    let sameCategory = true;
    let fitsSpecific = true;
    for (let i = 0; i < nodes.length; i++) {
      const noun = this.getNoun(nodes[i]);
      sameNoun &&= noun === first;
      sameCategory &&= noun?.category === first?.category;
      fitsSpecific &&= !noun || noun.category === specific?.category;
    }
    // A description may well be narrower or odder than the predicate: Catholicism is a "doctrine".
    const isNarrower =
      sameNoun && first?.category === specific?.category && /^(place|person|work)$/.test(first?.category ?? '');
    if (
      specific &&
      (fitsSpecific || specific.category !== 'place') &&
      (!isNarrower || /^(country|continent)$/.test(specific.head))
    )
      return specific;
    if (first && sameNoun) return first;
    if (first && sameCategory && first.category !== 'thing') return getGeneralNoun(first.category);
    const general = declaredNouns.find((noun) => noun && isGeneral(noun));
    const isCompatible = (noun: Noun): boolean =>
      Array.from(nodes).every((node) => (this.getNoun(node) ?? noun).category === noun.category);
    if (general && isCompatible(general)) return general;
    const kind = incoming.every((directed) => directed.predicate.phrasing.origin === 'rules')
      ? (inferNounFromRole(role) ?? role)
      : inferNounFromRole(role);
    return kind && isCompatible(kind) ? kind : undefined;
  }
}
