// The inputs that must be unchanged for a run to resume.
import { hash } from 'node:crypto';
import { generateOptionsSchema, getPackageVersion } from '../common/index.ts';
import type { Format } from '../export/index.ts';
import type { Profile } from '../schema/index.ts';
import { CHECKPOINT_VERSION, type JournalHeader, type RunIdentity } from './checkpoint-directory.ts';
import { toGraphSource } from './memory-source.ts';
import { computeModelFingerprint } from './model-fingerprint.ts';
import type { GraphSource, RunContext } from './run.ts';

const VERSION_KEY = "Querist's version";
const LEXICON_KEY = 'the lexicon';
const EMPTY_LEXICON_HASH = hash('sha256', '{}');

function toOptionEntries(options: object): RunIdentity {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [`option ${name}`, value]));
}

export async function computeRunIdentity(
  source: Profile | GraphSource,
  context: RunContext,
  format: Format,
): Promise<RunIdentity> {
  const { lang, lexicon = {}, annotations } = 'predicates' in source ? source.options : context;
  const { model: _path, ...settings } = context.settings;
  return {
    [VERSION_KEY]: getPackageVersion(),
    'the graph': toGraphSource(source).fingerprint(),
    [LEXICON_KEY]: hash('sha256', JSON.stringify(lexicon)),
    ...(annotations?.length && { 'the annotations': hash('sha256', JSON.stringify(annotations)) }),
    'the model': await computeModelFingerprint(context.settings),
    'the excluded questions': context.excluded.fingerprint,
    ...toOptionEntries({ ...settings, lang, format }),
  };
}

/**
 * A version 2 identity in terms of the current one. It lacks the options added since, which take their defaults. Its
 * lexicon hash depends on that release's parser, so it shows only whether there was a lexicon.
 */
function migrateIdentity(saved: RunIdentity, current: RunIdentity): RunIdentity {
  const haveLexicons = [saved, current].every((identity) => identity[LEXICON_KEY] !== EMPTY_LEXICON_HASH);
  return {
    ...toOptionEntries(generateOptionsSchema.parse({})),
    ...saved,
    [VERSION_KEY]: current[VERSION_KEY],
    ...(haveLexicons && { [LEXICON_KEY]: current[LEXICON_KEY] }),
  };
}

/** The names of the entries in which the stored run differs from `current`. */
export function findIdentityChanges({ version, identity }: JournalHeader, current: RunIdentity): string[] {
  if (version !== 2 && version !== CHECKPOINT_VERSION) return ["the checkpoint's format"];
  const saved = version === 2 ? migrateIdentity(identity, current) : identity;
  return Object.keys({ ...saved, ...current }).filter(
    (name) => JSON.stringify(saved[name]) !== JSON.stringify(current[name]),
  );
}
