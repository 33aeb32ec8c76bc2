// One fact as a clause about a noun: "born in Oslo", "whose capital is Oslo", "that Munch painted".
import type { Noun } from '../../common/english/index.ts';
import { concat, type Tokens } from '../tokens.ts';
import type { Phrase } from '../variants.ts';
import {
  allowsGap,
  allowsWhere,
  type Clause,
  echoesNoun,
  getRepetitionCost,
  isPossessive,
  realizeComplement,
  realizeGappedClause,
} from './clauses.ts';
import { COST } from './costs.ts';
import { isPerson } from './names.ts';
import { inflectVerb } from './verbs.ts';

export interface Modifier extends Phrase {
  /** It has no pronoun and no finite verb. */
  isReduced: boolean;
  /** The number of clauses that it ends in, itself included. */
  depth: number;
  stems: string[];
}

const REQUIRES_VERB = /(^| )(part|associated|home)$/;

export function selectRelativePronoun(noun: Noun | undefined): string {
  return isPerson(noun) ? 'who' : 'that';
}

function createModifier({ frame, other }: Clause, tokens: Tokens, cost: number, isReduced = false): Modifier {
  const stems = frame.noun || !frame.stem ? other.stems : [frame.stem, ...other.stems];
  return { tokens, cost, isReduced, depth: 1 + other.depth, stems };
}

export function realizeReducedRelative(
  clause: Clause,
  isPlural: boolean,
  noun: Noun | undefined,
): Modifier | undefined {
  const { frame, other } = clause;
  if (frame.actor !== clause.end || clause.isNegated || frame.opaque) return undefined;
  const reduce = (tokens: Tokens): Modifier => createModifier(clause, tokens, clause.cost + COST.concise, true);
  // "the painter of", not "the painter who painted".
  const isAgentNoun = frame.verb !== 'be' && !frame.preposition && !frame.middle && !frame.tail && isPerson(noun);
  if (isAgentNoun && echoesNoun(frame, noun) && noun?.singular.startsWith(frame.stem))
    return reduce(concat('of', other.tokens, frame.adjunct));
  // "with 3 runways", "with blue eyes"
  if (frame.verb === 'have' && !frame.isAuxiliary && frame.tail && !frame.adverb)
    return reduce(concat('with', realizeComplement(clause, isPlural)));
  if (frame.verb !== 'be' || frame.noun || !frame.preposition || REQUIRES_VERB.test(frame.middle)) return undefined;
  if (!echoesNoun(frame, noun)) return reduce(concat(frame.adverb, realizeComplement(clause, isPlural)));
  // "the painting by Vermeer", not "the painting painted by Vermeer".
  return noun?.category === 'work' && frame.preposition === 'by' ? reduce(concat('by', other.tokens)) : undefined;
}

function realizePossessiveRelative(clause: Clause, possessed: Noun, noun: Noun | undefined): Modifier {
  const { frame, other, lexeme, isNegated } = clause;
  const cost = clause.cost + COST.relative;
  if (lexeme.valueKind === 'number' && !lexeme.isNominal && !isNegated)
    return createModifier(
      clause,
      concat('with', possessed.article, possessed.singular, 'of', other.tokens, frame.adjunct),
      cost,
      true,
    );
  if (!clause.isOtherOnly || other.isPlural) {
    const verb = isNegated ? 'do not include' : 'include';
    return createModifier(clause, concat('whose', possessed.plural, frame.adjunct, verb, other.tokens), cost);
  }
  // "the vehicle whose class is", not "whose vehicle class is".
  const prefix = `${noun?.singular} `;
  const head = possessed.singular.startsWith(prefix) ? possessed.singular.slice(prefix.length) : possessed.singular;
  return createModifier(
    clause,
    concat('whose', head, frame.adjunct, inflectVerb(frame, false, isNegated), other.tokens),
    cost,
  );
}

export function realizeFullRelative(clause: Clause, isPlural: boolean, noun: Noun | undefined): Modifier | undefined {
  const { frame, other, isNegated } = clause;
  const cost = clause.cost + (echoesNoun(frame, noun) ? COST.echo : 0);
  if (frame.actor === clause.end) {
    const tokens = concat(
      selectRelativePronoun(noun),
      inflectVerb(frame, isPlural, isNegated),
      realizeComplement(clause, isPlural),
    );
    return createModifier(clause, tokens, cost + (frame.noun ? COST.nominalRelative : COST.relative));
  }
  if (isPossessive(frame) && !frame.isIndefinite)
    return realizePossessiveRelative({ ...clause, cost }, frame.noun, noun);
  if (!allowsGap(clause)) return undefined;
  const gapCost = cost + COST.centerEmbedding * other.depth + getRepetitionCost(clause);
  const gapped = realizeGappedClause(clause);
  if (allowsWhere(clause, noun)) return createModifier(clause, concat('where', gapped, frame.adjunct), gapCost);
  if (frame.noun) {
    const tokens = concat(frame.preposition, isPerson(noun) ? 'whom' : 'which', gapped, frame.adjunct);
    return createModifier(clause, tokens, gapCost + COST.frontedRelative + (noun ? 0 : COST.missingNoun));
  }
  const tokens = concat('that', gapped, frame.preposition, frame.adjunct);
  if (!frame.preposition) return createModifier(clause, tokens, gapCost + COST.objectRelative);
  const strandingCost = frame.preposition === 'by' ? COST.strandedBy : COST.strandedRelative;
  // In "the group that X belongs to founded", the word after a stranded preposition reads as its object.
  return { ...createModifier(clause, tokens, gapCost + strandingCost), depth: 2 + other.depth };
}
