// The changes to a sentence that a model's training examples made. The model chooses among these and may make no other,
// so it can neither garble a construction that it has not met nor put one predicate's words in the place of another's.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { type Example, type GrammarDraft, InputError, readText, writeAtomically } from '../../common/index.ts';
import { describeRewrite } from './rewrite-rules.ts';

const FILE = 'rephrasings.json';
const VERSION = 1;
/** One sighting may be a slip, or suit one predicate alone. */
const MIN_OCCURRENCES = 2;

const fileSchema = z.object({ version: z.literal(VERSION), changes: z.array(z.string()) });

export class Rephrasings {
  readonly changes: ReadonlySet<string>;

  constructor(changes: string[] = []) {
    this.changes = new Set(changes);
  }

  /** A directory that has no such file allows none. */
  static async read(directory: string): Promise<Rephrasings> {
    const path = join(directory, FILE);
    if (!existsSync(path)) return new Rephrasings();
    const text = await readText(path);
    try {
      return new Rephrasings(fileSchema.parse(JSON.parse(text)).changes);
    } catch (cause) {
      throw new InputError(`${path} is damaged, or is from a later Querist. Restore it, or update Querist.`, { cause });
    }
  }

  /** These, and those that the examples make. Examples that share an id count as one. */
  extendedBy(examples: Example[]): Rephrasings {
    const occurrences = new Map<string, Set<string>>();
    for (const { id, draft, question } of examples) {
      if (!draft || draft.text === question) continue;
      const change = describeRewrite(draft, question);
      occurrences.set(change, (occurrences.get(change) ?? new Set()).add(id));
    }
    const common = [...occurrences].flatMap(([change, ids]) => (ids.size >= MIN_OCCURRENCES ? [change] : []));
    return new Rephrasings([...this.changes, ...common]);
  }

  allow(draft: GrammarDraft, wording: string): boolean {
    return wording === draft.text || this.changes.has(describeRewrite(draft, wording));
  }

  write(directory: string): Promise<void> {
    const json = JSON.stringify({ version: VERSION, changes: [...this.changes].sort() }, undefined, 1);
    return writeAtomically(join(directory, FILE), [`${json}\n`]);
  }
}
