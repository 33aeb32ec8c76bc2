import * as fc from 'fast-check';

/** `FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run fuzz bad-input` searches further. */
export const getFuzzParameters = (numRuns: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 7),
  numRuns: Number(process.env.FUZZ_RUNS ?? numRuns),
});

const NUMBERS = ['0', '-1', '1.5', '1e99', '4294967296', '99999999999999999999', 'NaN'];
const VALUES = ['null', 'true', '[]', '{}', '[[]]', '""', '" "', '"__proto__"', '"constructor"', '"#X#"', '7'];
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[\w.-]+|\[[^[\]]*\]|\{[^{}]*\}/g;

const createReplacement = (pattern: RegExp) => (index: number, replacement: string) => (text: string) => {
  const found = [...text.matchAll(pattern)];
  const match = found[index % found.length];
  return match ? text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length) : text;
};

const createSplice = (index: number, removedCount: number, added: string[]) => (text: string) => {
  const at = index % (text.length + 1);
  return text.slice(0, at) + added.join('') + text.slice(at + removedCount);
};

const position = fc.noBias(fc.nat(2 ** 24));
const byte = fc.oneof(fc.constantFrom(...'\n\t ,;:"\\<>[]{}01a\0'), fc.nat(255).map(String.fromCharCode));

/** Most changes of bytes only break the syntax, so some edits keep it and change a value or a line. */
const edit = fc.oneof(
  fc.tuple(position, fc.nat(6), fc.array(byte, { maxLength: 3 })).map((args) => createSplice(...args)),
  fc.tuple(position, byte).map(([at, by]) => createSplice(at, 1, [by])),
  fc.tuple(position, fc.constantFrom(...NUMBERS)).map((args) => createReplacement(/\d[\d.]*/g)(...args)),
  fc.tuple(position, fc.constantFrom(...VALUES)).map((args) => createReplacement(TOKEN)(...args)),
  fc.tuple(position, fc.nat(2)).map(([at, times]) => (text: string) => {
    const lines = text.split('\n');
    return lines
      .flatMap((line, index) => Array(index === at % lines.length ? 2 * (times % 2) : 1).fill(line))
      .join('\n');
  }),
  position.map((at) => createSplice(at, Infinity, [])),
);

/** An arbitrary of `content` after one to three mutations. */
export function createMutationArbitrary(content: string | Uint8Array) {
  const text = Buffer.from(content).toString('latin1');
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((all, change) => change(all), text))
    .map((result) => Buffer.from(result, 'latin1'));
}
