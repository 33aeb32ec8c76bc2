import type { Lexicon } from '../../common/index.ts';

/** JSON with one line for each entry. */
export function formatLexicon(lexicon: Lexicon): string {
  const formatInline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const blocks = Object.entries(lexicon).map(([name, section]) => {
    if (typeof section !== 'object') return `  "${name}": ${formatInline(section)}`;
    const lines = Object.entries(section).map(([key, entry]) => `\n    ${JSON.stringify(key)}: ${formatInline(entry)}`);
    return `  "${name}": {${lines.join(',')}\n  }`;
  });
  return `{\n${blocks.join(',\n')}\n}\n`;
}
