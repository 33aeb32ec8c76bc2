// A predicate's resolved words, as a language pack reads them.
import { type Noun, toNoun } from '../../common/english/index.ts';
import type { Adjectives, Forms, Template } from '../../common/index.ts';
import type { ValueKind } from '../annotator.ts';
import { isAuthored, type ResolvedPredicate } from '../resolve.ts';
import { resolveValueKind } from '../semantics.ts';

export type End = 'subject' | 'object';

/** The confidence of a wording that was written for its label, not derived by a general rule. */
export const CURATED_CONFIDENCE = 0.9;

export interface Phrasing {
  label: string;
  /** `user` covers declared and LLM wordings too; `rules` covers every generic frame. */
  origin: 'user' | 'built-in' | 'rules';
  /** Its label or sentences were not inferred. */
  hasUsersWords: boolean;
  /** In its sentences or forms, from 0 to 1. */
  confidence: number;
  values: ValueKind;
  says: string[];
  /** Whole forms, which take precedence over `says`. */
  forms: Forms;
  /** The language of the wording, if it is known. */
  lang?: string;
  /** The label as a noun, if it is one. */
  asNoun?: Noun;
  nouns: Partial<Record<End, Noun>>;
  role?: Noun;
  symmetric: boolean;
  scale?: Adjectives;
  /** Its numbers are names, not quantities. */
  nominal: boolean;
  unit?: string;
  templates: Template[];
}

function getOrigin({ wording }: ResolvedPredicate): Phrasing['origin'] {
  if (isAuthored(wording?.source)) return 'user';
  return wording && wording.source !== 'embedded' && wording.confidence >= CURATED_CONFIDENCE ? 'built-in' : 'rules';
}

/** `sourceLabel` is used where no annotator gave a label. */
export function createPhrasing(entry: ResolvedPredicate, storedKind: ValueKind, sourceLabel: string): Phrasing {
  const { says = [], valueType, provenance } = entry;
  const values = resolveValueKind(storedKind, valueType);
  const parseNoun = (text: string | undefined): Noun | undefined => (text ? toNoun(text) : undefined);
  const origin = getOrigin(entry);
  return {
    label: entry.label ?? sourceLabel,
    origin,
    hasUsersWords: origin === 'user' || provenance.label?.source === 'user',
    confidence: entry.wording?.confidence ?? 0,
    values,
    says,
    forms: entry.forms ?? {},
    lang: entry.wording?.lang,
    asNoun: parseNoun(entry.noun ?? says.map(extractRelationalNoun).find(Boolean)),
    nouns: { subject: parseNoun(entry.subject), object: parseNoun(entry.object) },
    role: parseNoun(entry.objectRole),
    symmetric: entry.symmetric ?? false,
    scale: values === 'number' ? entry.adjectives : undefined,
    nominal: values === 'number' && (valueType === 'ordinal' || valueType === 'code'),
    unit: entry.unit || undefined,
    templates: entry.templates ?? [],
  };
}

/** `capital` in "#Y# is the capital of #X#". */
export function extractRelationalNoun(sentence: string): string | undefined {
  return /^#Y[^# ]*# (?:is|was) (?:the|an?) (.+) (?:of|for) #X[^# ]*#$/.exec(sentence)?.[1];
}
