// Grammars build token sequences, and never read them. Text exists only once `linearize` and `fillSlots` have run.
import { capitalize } from '../common/english/index.ts';
import type { Mention } from './request.ts';

/** A position for one parameter's mention. */
export interface Slot {
  parameter: number;
  render: (mention: Mention) => string;
}

/** Suppresses the space between its two neighbours. */
export const NO_SPACE: unique symbol = Symbol('no space');

export type Token = string | Slot | typeof NO_SPACE;
export type Tokens = readonly Token[];
/** A falsy part is omitted. */
export type Part = Token | Tokens | false | undefined;
/** Literal text and slots, in order, with all spacing decided. */
export type SurfaceForm = readonly (string | Slot)[];

export const COMMA: Tokens = [NO_SPACE, ','];

export const renderText = ({ text }: Mention): string => text;
export const renderLabel = ({ answer }: Mention): string => answer.label;

export function concat(...parts: Part[]): Tokens {
  const tokens: Token[] = [];
  for (const part of parts) {
    if (Array.isArray(part)) for (const token of part) tokens.push(token);
    else if (part) tokens.push(part as Token);
  }
  return tokens;
}

export function areTokensEqual(a: Tokens, b: Tokens): boolean {
  const isSameSlot = (token: Token, other: Token): boolean =>
    typeof token === 'object' && typeof other === 'object' && token.parameter === other.parameter;
  return a.length === b.length && a.every((token, index) => token === b[index] || isSameSlot(token, b[index]));
}

/** `a, b and c`, with any conjunction. */
export function coordinate(items: Tokens[], conjunction: string): Tokens {
  return items.flatMap((item, index) => concat(index > 0 && (index < items.length - 1 ? COMMA : conjunction), item));
}

/** Tokenizes a lexicon's form, such as `Does #X# play in the #Y#?`, and substitutes its placeholders. */
export function fillForm(form: string, fillers: Partial<Record<string, Tokens>>): Tokens {
  const pieces = form.trim().split(/#([XYN])(?::[\w|]+)?#/);
  return pieces.flatMap((piece, index) => {
    if (index % 2 === 1) return fillers[piece] ?? [];
    if (!piece.trim()) return [];
    const isAttachedBefore = index > 0 && !/^(,? )/.test(piece);
    const isAttachedAfter = index < pieces.length - 1 && !piece.endsWith(' ');
    const words = piece.split(', ').flatMap((text, position) => concat(position > 0 && COMMA, text.trim()));
    return concat(isAttachedBefore && NO_SPACE, words, isAttachedAfter && NO_SPACE);
  });
}

const STARTS_WITH_PLAIN_WORD = /^\p{Ll}+( |$)/u;

/** A name keeps its spelling, as `iPhone` must. An article or a common word takes the capital. */
function capitalizeSlot({ parameter, render }: Slot): Slot {
  return {
    parameter,
    render(mention) {
      const text = render(mention);
      return STARTS_WITH_PLAIN_WORD.test(text) ? capitalize(text) : text;
    },
  };
}

/** Capitalizes the first token, and joins the rest with spaces. */
export function linearize(tokens: Tokens, opening = '', closing = ''): SurfaceForm {
  const form: (string | Slot)[] = [];
  let text = opening;
  let needsSpace = false;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (needsSpace && token !== NO_SPACE) text += ' ';
    needsSpace = token !== NO_SPACE;
    if (typeof token === 'string') text += index === 0 ? capitalize(token) : token;
    else if (token !== NO_SPACE) {
      form.push(text, index === 0 ? capitalizeSlot(token) : token);
      text = '';
    }
  }
  if (text || closing) form.push(text + closing);
  return form;
}

export function fillSlots(form: SurfaceForm, parameters: readonly Mention[]): string {
  let text = '';
  for (const piece of form) text += typeof piece === 'string' ? piece : piece.render(parameters[piece.parameter]);
  return text;
}
