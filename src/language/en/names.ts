// Mentions as noun phrases. The grammar sees a mention's features, and its spelling only when a slot is filled.
import {
  getIndefiniteArticle,
  isPlural,
  isUncountable,
  lookUp,
  type Noun,
  toNoun,
} from '../../common/english/index.ts';
import { hasDayOfMonth } from '../lexeme.ts';
import type { Name, SetPlan } from '../plan.ts';
import type { Mention } from '../request.ts';
import { concat, coordinate, renderLabel, renderText, type Slot, type Tokens } from '../tokens.ts';
import type { Phrase } from '../variants.ts';

export const FEATURE = {
  indefinite: 2,
  quoted: 4,
  /** It can start a sentence with its spelling unchanged. */
  sentenceInitial: 8,
  /** It can take `'s`. */
  genitive: 16,
  dayOfMonth: 32,
  one: 64,
  false: 128,
  observation: 256,
  /** A literal that is one adjective: "Danish", "female". */
  adjective: 512,
  /** A row that is only a span of time. */
  period: 1024,
};

export interface NounPhrase extends Phrase {
  isPlural: boolean;
  noun?: Noun;
  /** The number of clauses that it ends in. Any word after such a phrase is hard to attach. */
  depth: number;
  /** A bit set of `FEATURE`. */
  features: number;
  /** The names that it consists of, if it is no description. */
  names?: { items: Name[]; conjunction: string };
  /** It contains "of". */
  hasGenitive?: boolean;
  /** The stems of the verbs in it. */
  stems: string[];
}

const UPPER_CASE_START = /^\p{Lu}/u;
const TAKES_APOSTROPHE_S = /[^\P{L}s]$/u;

/** A word that the dictionary lacks, such as "stratovolcano", is taken for a noun unless it has an adjective's ending. */
function isCountNoun(label: string): boolean {
  const head = toNoun(label.toLowerCase()).head;
  const { noun, adjective } = lookUp(head);
  const isNominal =
    noun + adjective > 0 ? noun > 0 && 3 * noun >= adjective : /^[a-z-]+$(?<!al|ic|ous|ed|ive)/.test(head);
  return isNominal && !isUncountable(head) && !isPlural(label.toLowerCase().split(' ').at(-1) ?? '');
}

function isAdjective(text: string): boolean {
  return /^[A-Za-z]+$/.test(text) && lookUp(text).adjective > 0 && lookUp(text).topic !== 'location';
}

export function classifyMention({ text, noun, answer, observation, timePreposition }: Mention): number {
  if (timePreposition) return FEATURE.period;
  if (observation) return FEATURE.observation;
  if (text.startsWith('the ')) return FEATURE.sentenceInitial;
  if (UPPER_CASE_START.test(text)) {
    const isGenitive = isPerson(noun) && TAKES_APOSTROPHE_S.test(text) && !text.includes(' of ');
    return (
      FEATURE.sentenceInitial |
      (isGenitive ? FEATURE.genitive : 0) |
      (!noun && isAdjective(text) ? FEATURE.adjective : 0)
    );
  }
  if (text.startsWith('"')) return FEATURE.quoted;
  if (text.startsWith('a ') || text.startsWith('an ')) return FEATURE.indefinite;
  if (answer.label === '1') return FEATURE.one;
  if (text === 'false') return FEATURE.false;
  return hasDayOfMonth(text) ? FEATURE.dayOfMonth : !noun && isAdjective(text) ? FEATURE.adjective : 0;
}

export function hasFeature({ features }: { features: number }, feature: keyof typeof FEATURE): boolean {
  return (features & FEATURE[feature]) !== 0;
}

export function isPerson(noun: Noun | undefined): boolean {
  return noun?.category === 'person';
}

/** How a slot spells its mention. */
export const RENDERERS = {
  text: renderText,
  label: renderLabel,
  /** Without an article, but with any quotation marks. */
  bare: (mention: Mention): string => (mention.text.startsWith('"') ? mention.text : renderLabel(mention)),
  quoted: ({ answer: { label }, text, isDescribed }: Mention): string =>
    isDescribed || label.includes('"') ? text : `"${label}"`,
  /** After "is" or "are". A plural must contain the label, and an adjective has none. */
  singularKind: ({ answer: { label } }: Mention): string =>
    isCountNoun(label) ? `${getIndefiniteArticle(label)} ${label}` : `of the ${label} type`,
  pluralKind: ({ answer: { label } }: Mention): string =>
    isCountNoun(label) && toNoun(label).plural.startsWith(label) ? toNoun(label).plural : `of the ${label} type`,
  definite: ({ answer: { label } }: Mention): string => (/^the /i.test(label) ? label : `the ${label}`),
  indefinite: ({ answer: { label } }: Mention): string => `${getIndefiniteArticle(label)} ${label}`,
};
export type Spelling = keyof typeof RENDERERS;

export function spellName({ parameter }: Name, spelling: Spelling = 'text'): Tokens {
  return [{ parameter, render: RENDERERS[spelling] }];
}

/** "the Energy sector". The noun is omitted after a name that ends in it. */
export function spellWithNoun({ parameter }: Name, noun: string): Tokens {
  const ending = ` ${toNoun(noun).head.toLowerCase()}`;
  const render = (mention: Mention): string =>
    RENDERERS.definite(mention) + (mention.answer.label.toLowerCase().endsWith(ending) ? '' : ` ${noun}`);
  return [{ parameter, render }];
}

export function spellPremodifier({ premodifier }: SetPlan): Tokens {
  return premodifier ? spellName(premodifier, 'label') : [];
}

/** Moves an observation's qualifier to the end of its clause: "How many medals did France win in 2015?" */
export function postposeQualifier(tokens: Tokens, names: readonly Name[]): Tokens {
  const observations = names.filter((name) => hasFeature(name, 'observation'));
  const index = tokens.findIndex(
    (token) => typeof token === 'object' && token.parameter === observations[0]?.parameter,
  );
  if (observations.length !== 1 || index < 0) return tokens;
  const { parameter, render } = tokens[index] as Slot;
  const commaIndex = tokens.indexOf(',', index);
  return tokens
    .with(index, { parameter, render: (mention) => render(mention.observation?.subject ?? mention) })
    .toSpliced(commaIndex < 0 ? tokens.length : commaIndex - 1, 0, {
      parameter,
      render: ({ observation }) => observation?.qualifier ?? '',
    });
}

/** "The rainfall on 3 May 2023", where any other subject would follow "of". */
export function applyTimePrepositions(tokens: Tokens, names: readonly Name[]): Tokens {
  return tokens.flatMap((token, index): Tokens => {
    const next = tokens[index + 1];
    const period = names.find(
      (name) => typeof next === 'object' && next.parameter === name.parameter && hasFeature(name, 'period'),
    );
    if (!period || typeof token !== 'string' || !/(?:^| )of$/.test(token)) return [token];
    return concat(token.replace(/ ?of$/, ''), {
      parameter: period.parameter,
      render: (mention) => mention.timePreposition ?? 'of',
    });
  });
}

/** A description has only one spelling. */
export function spellPhrase({ names, tokens }: NounPhrase, spelling: Spelling): Tokens {
  if (!names) return tokens;
  return coordinate(
    names.items.map((name) => spellName(name, spelling)),
    names.conjunction,
  );
}

/** The noun for what the phrase refers to. A name's own noun is known only when its slot is filled. */
export function spellNoun({ names, noun }: NounPhrase): Tokens | undefined {
  if (!names || !noun) return noun && [noun.singular];
  return [{ parameter: names.items[0].parameter, render: (mention) => (mention.noun ?? noun).singular }];
}

export function createNamePhrase(name: Name): NounPhrase {
  const { isPlural, noun, features } = name;
  const names = { items: [name], conjunction: '' };
  return { tokens: spellName(name), cost: 0, isPlural, noun, depth: 0, features, names, stems: [] };
}

/** Values of one predicate, and titles, are quoted alike. */
export function coordinateNames(items: Name[], conjunction: string): Tokens {
  const areQuotable = items.every(({ noun }) => !noun || noun.category === 'work');
  const spelling = areQuotable && items.some((name) => hasFeature(name, 'quoted')) ? 'quoted' : 'text';
  return coordinate(
    items.map((name) => spellName(name, spelling)),
    conjunction,
  );
}

/** "both A and B", "either A or B", "A but not B" */
export function createListPhrase(items: Name[], conjunction: 'and' | 'or' | 'but not'): NounPhrase {
  const list = coordinateNames(items, conjunction);
  const correlative = items.length === 2 && { and: 'both', or: 'either', 'but not': '' }[conjunction];
  return {
    ...createNamePhrase(items[0]),
    tokens: concat(correlative, list),
    isPlural: conjunction === 'and' || items[items.length - 1].isPlural,
    features: items[0].features & FEATURE.dayOfMonth,
    names: { items, conjunction },
  };
}

/** A phrase without slots or features, such as "any country". */
export function createPlainPhrase(tokens: Tokens, isPlural = false): NounPhrase {
  return { tokens, cost: 0, isPlural, depth: 0, features: 0, stems: [] };
}
