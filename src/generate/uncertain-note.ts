import type { Profile } from '../schema/index.ts';

/** A few are enough to recognize the problem; `inspect` lists them all. */
const MAX_LISTED_LABELS = 12;

function quoteArgument(argument: string): string {
  return /^[\w./:=@+,-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", String.raw`'\''`)}'`;
}

/** Names the predicates that were left out for low confidence, if any, and says how to word them. An endpoint has no `paths`. */
export function formatUncertainNote({ predicates }: Profile, paths: string[] = []): string | undefined {
  const labels = predicates.filter(({ skipCause }) => skipCause === 'uncertain').map(({ phrasing }) => phrasing.label);
  if (!labels.length) return undefined;
  const rest = labels.length > MAX_LISTED_LABELS ? ` and ${labels.length - MAX_LISTED_LABELS} more` : '';
  const listed = labels.slice(0, MAX_LISTED_LABELS).map((label) => `"${label}"`);
  const source = paths.map(quoteArgument).join(' ');
  return [
    `Left out because the meaning is unclear: ${listed.join(', ')}${rest}.`,
    `To word ${labels.length === 1 ? 'it' : 'them'}, add --llm URL --llm-model NAME.`,
    ...(source
      ? [
          `Or run \`querist inspect ${source} --write-prompt prompt.txt\`, paste that into a chat, and pass the reply as --lexicon.`,
        ]
      : []),
  ].join('\n');
}
