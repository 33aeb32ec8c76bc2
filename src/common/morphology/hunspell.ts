import { readFileSync } from 'node:fs';
import { fold } from '../english/index.ts';

export interface Stems {
  /** The affix flags of each stem. */
  flags: Map<string, string>;
  /** The stem for each spelling without accents. */
  spellings: Map<string, string>;
}

/** Reads the lower-case stems of a `dictionary-*` package. */
export function readStems(packageName: string): Stems {
  const stems: Stems = { flags: new Map(), spellings: new Map() };
  for (const line of readFileSync(new URL('index.dic', import.meta.resolve(packageName)), 'utf8').split('\n')) {
    const [stem, flags = ''] = line.split(/[/\s]/, 2);
    if (!/^\p{Ll}/u.test(stem)) continue;
    stems.flags.set(stem, (stems.flags.get(stem) ?? '') + flags);
    // A stem that has a plural is a noun or an adjective, which a header is likelier to mean than a verb form.
    const previous = stems.spellings.get(fold(stem));
    if (!previous || (flags.includes('S') && !stems.flags.get(previous)?.includes('S')))
      stems.spellings.set(fold(stem), stem);
  }
  return stems;
}
