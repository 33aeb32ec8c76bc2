// Decides whether a predicate is left out, and why.
import { PROSE_REASONS } from './annotation.ts';
import { SKIP_REASONS } from './metadata.ts';
import { isAuthored, MIN_CONFIDENCE, type ResolvedPredicate } from './resolve.ts';

/** `uncertain`: no annotator could word it with confidence. `redundant`: another predicate states its facts. */
export type SkipCause = 'lexicon' | 'metadata' | 'uncertain' | 'redundant';

/** `metadataReason` is set where the graph's structure rules the predicate out. */
export function findSkipCause(
  entry: ResolvedPredicate,
  metadataReason: string | undefined,
  hasLabel: boolean,
): { cause: SkipCause; reason: string } | undefined {
  const { role, wording, provenance, templates } = entry;
  const roleSource = provenance.role?.source;
  if (role === 'skip' && roleSource === 'user') return { cause: 'lexicon', reason: 'the lexicon skips it' };
  if (entry.skip === false) return undefined;
  if (metadataReason === SKIP_REASONS.types) return { cause: 'metadata', reason: metadataReason };
  if (role === 'name' && roleSource === 'user' && entry.valueType !== 'entity')
    return { cause: 'metadata', reason: SKIP_REASONS.names };
  const isWordedByUser = wording?.source === 'user' || templates?.some(({ asks }) => asks);
  if (isWordedByUser || roleSource === 'user') return undefined;
  if (role === 'skip') return { cause: 'metadata', reason: entry.skipReason ?? metadataReason ?? 'it holds metadata' };

  const isDeclared = roleSource === 'declared' || wording?.source === 'declared';
  const isDefinition = entry.valueType === 'definition' && PROSE_REASONS.includes(metadataReason);
  const isShortDescription = metadataReason === SKIP_REASONS.descriptions && isAuthored(wording?.source);
  if (metadataReason && !isDeclared && !isDefinition && !isShortDescription)
    return { cause: 'metadata', reason: metadataReason };
  if ((wording?.confidence ?? 0) >= MIN_CONFIDENCE) return undefined;
  const reason =
    hasLabel || provenance.label?.source === 'user' ? 'its label does not say what it means' : 'it has no label';
  return { cause: 'uncertain', reason: `${reason}: give it one in a lexicon` };
}
