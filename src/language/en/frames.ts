// Selects the frames of a predicate that suit a fact's two ends.
import { joinWords, type Noun, toNoun } from '../../common/english/index.ts';
import { memoizeWeakly } from '../../common/index.ts';
import type { Lexeme } from '../lexeme.ts';
import type { Link } from '../plan.ts';
import { deriveOppositeVoice, type Frame, parseFrame } from './frame.ts';

/** One end of a fact. */
interface Participant {
  noun?: Noun;
  isPast?: boolean;
}

/** A reader takes these to hold at any distance. */
const INHERENTLY_TRANSITIVE =
  /^(kind|type|part|located|ancestor|descendant|contain|include|fall|belong|subclass|subtype|)$/;

/** "is in the Energy sector" reads better than "has Energy as its sector". */
const GROUP_NOUN =
  /^(?!.*\b(?:of|first|second|main|primary|secondary|parent|home)\b).*(category|genre|sector|industry|division|league|conference|family|department|group)$/;

export const COPULAR_FRAME = parseFrame('#X# is #Y#') as Frame;

/** Every frame of the predicate: its sentences in order, then their opposite voices. */
export const listFrames: (lexeme: Lexeme) => Frame[] = memoizeWeakly((lexeme: Lexeme) => {
  const { says, forms, valueKind } = lexeme;
  const stated = (says.length || !forms.statement ? says : [forms.statement]).flatMap((text) => parseFrame(text) ?? []);
  if (valueKind !== 'entity' && valueKind !== 'text') return stated;
  const groupNoun = stated.length === 1 && !lexeme.hasUserSentences && stated[0].actor === 'object' && stated[0].noun;
  const membership =
    groupNoun && GROUP_NOUN.test(groupNoun.singular) && parseFrame(`#X# is in the #Y# ${groupNoun.singular}`);
  return [
    ...stated,
    ...(membership ? [membership] : []),
    ...stated.flatMap((frame) => deriveOppositeVoice(frame) ?? []),
  ];
});

function isRestricted({ restrictions }: Frame): boolean {
  return restrictions.subject !== undefined || restrictions.object !== undefined;
}

export function satisfiesRestriction(allowed: string[] | undefined, noun: Noun | undefined): boolean {
  return !allowed || (noun !== undefined && (allowed.includes(noun.category) || allowed.includes(noun.head)));
}

/** A perfect or a modal keeps its form. */
const toPastFrame = memoizeWeakly((frame: Frame) =>
  frame.isAuxiliary && frame.verb !== 'be' ? frame : { ...frame, isPast: true },
);

/** A frame that is restricted to such ends takes precedence over unrestricted ones. */
export function selectFrames(lexeme: Lexeme, subject: Participant, object: Participant): Frame[] {
  let frames = listFrames(lexeme);
  if (frames.some(isRestricted)) {
    const suitable = frames.filter(
      ({ restrictions }) =>
        satisfiesRestriction(restrictions.subject, subject.noun) &&
        satisfiesRestriction(restrictions.object, object.noun),
    );
    frames = [suitable.filter(isRestricted), suitable].find(({ length }) => length > 0) ?? frames;
  }
  return subject.isPast ? frames.map(toPastFrame) : frames;
}

/** "#Y# is the coach of #X#", whatever the predicate's own frames are. */
export function createNounFrames(noun: Noun): Frame[] {
  const frame = parseFrame('#Y# is the value of #X#') as Frame;
  return [{ ...frame, noun, stem: noun.head.slice(0, Math.max(4, noun.head.length - 2)) }];
}

/** Adds "directly" or "directly or indirectly", where a reader would otherwise assume the other. */
export function markReach(frame: Frame, reach: Link['reach']): Frame {
  const { noun } = frame;
  const mainWord = noun?.head ?? (frame.isAuxiliary ? frame.middle : frame.verb);
  if (!reach || (reach === 'transitive' && INHERENTLY_TRANSITIVE.test(mainWord))) return frame;
  if (!noun) {
    const adverb = reach === 'direct' ? 'directly' : 'directly or indirectly';
    return frame.isAuxiliary
      ? { ...frame, middle: joinWords(adverb, frame.middle) }
      : { ...frame, adverb: joinWords(frame.adverb, adverb) };
  }
  const { singular, plural } = /^(kind|type)$/.test(noun.singular) ? toNoun('subtype') : noun;
  const adjective = reach === 'direct' ? 'direct' : 'direct or indirect';
  const head = singular === 'subtype' ? singular : noun.head;
  return {
    ...frame,
    noun: { ...noun, head, article: 'a', singular: `${adjective} ${singular}`, plural: `${adjective} ${plural}` },
  };
}
