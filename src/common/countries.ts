import { memoize } from './memoize.ts';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** The ISO 3166 code of each country's name in a language. */
export const getCountryCodes: (lang: string) => Map<string, string> = memoize((lang: string) => {
  const names = (['long', 'short'] as const).map(
    (style) => new Intl.DisplayNames(lang, { type: 'region', style, fallback: 'none' }),
  );
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return new Map(codes.flatMap((code) => names.map((name): [string, string] => [name.of(code) ?? '', code])));
});
