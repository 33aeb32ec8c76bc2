// The feature signature of a request: everything besides the template that its wording may depend on.
import { getGeneralNoun, type Noun } from '../common/english/index.ts';
import { memoizeWeakly, type TrieNode } from '../common/index.ts';
import { RDF } from '../graph/index.ts';
import { listExpressions, type Query, type SetExpression } from '../query/index.ts';
import { getLexeme, type Lexeme } from './lexeme.ts';
import type { Name } from './plan.ts';
import { getBaseSet } from './planner.ts';
import type { Mention, QuestionRequest } from './request.ts';

/** The nouns and categories that sentences are restricted to, as in `#X:song|album# is by #Y#`. */
export const listRestrictions: (lexeme: Lexeme) => string[] = memoizeWeakly(({ says }: Lexeme) =>
  says.flatMap((sentence) => [...sentence.matchAll(/#[XY]:([\w|]+)#/g)].flatMap(([, nouns]) => nouns.split('|'))),
);

export function listQueryRestrictions({ query, getPredicate }: QuestionRequest): string[] {
  return listExpressions(query.input).flatMap((expression) =>
    expression.kind === 'join' && !expression.predicate.startsWith(RDF)
      ? listRestrictions(getLexeme(getPredicate(expression.predicate)))
      : [],
  );
}

const CATEGORY_CODES = { person: 1, group: 2, place: 3, work: 4, event: 5, thing: 6 };

/** Mentions of one category share surface forms, unless a sentence is restricted to a mention's own noun. */
function generalizeNoun(noun: Noun | undefined, restrictions: string[]): Noun | undefined {
  return noun && (restrictions.includes(noun.head) ? noun : getGeneralNoun(noun.category));
}

export function createName(mention: Mention, parameter: number, features: number, restrictions: string[]): Name {
  const noun = generalizeNoun(mention.noun, restrictions);
  return { kind: 'name', parameter, features, noun, isPlural: mention.plural, isPast: mention.isPast === true };
}

/** Follows the edges for all that `createName` takes from a mention. */
export function descendByMention<Value>(
  node: TrieNode<Value>,
  { noun, plural, isPast }: Mention,
  features: number,
  restrictions: string[],
): TrieNode<Value> {
  const isRestricted = noun !== undefined && restrictions.includes(noun.head);
  const category = isRestricted ? 7 : noun ? CATEGORY_CODES[noun.category] : 0;
  const child = node.getChild((features << 5) | (category << 2) | (plural ? 2 : 0) | (isPast ? 1 : 0));
  return isRestricted ? child.getChild(noun) : child;
}

/** The expressions whose features the planner reads, each with the set that gives its noun. */
export function listDescribedSets({ input }: Query): [expression: SetExpression, base: SetExpression][] {
  const nested = listExpressions(input).flatMap((expression) =>
    expression.kind === 'join' && expression.input.kind !== 'term' ? [expression.input] : [],
  );
  return [input, ...nested].map((expression) => [expression, getBaseSet(expression)]);
}
