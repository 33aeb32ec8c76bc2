// Indexes, by signature, every wording that asks for the targets of a directed predicate.

import {
  deriveOppositeVoice,
  type Frame,
  getLexeme,
  listFrames,
  parseFrame,
  selectLanguagePack,
} from '../../language/index.ts';
import { type DirectedPredicate, type Profile, sampleEvenly } from '../../schema/index.ts';
import { tokenizeQuestion } from '../question-text.ts';
import { instantiateJoin } from './join.ts';
import { frontQuestionWord, NAME, NOUN, rewriteIdioms, toSignature } from './signature.ts';
import { listRoleVerbs, listVerbSynonyms } from './synonyms.ts';
import { type AnswerType, listFrameWordings, listLabelWordings, toWordings, type Wording } from './wordings.ts';

export interface Reading {
  step: DirectedPredicate;
  /** Its restrictions on the two ends apply. */
  frame?: Frame;
  /** The answer type that the wording implies. */
  expects: AnswerType;
  /** The wording has no question word, as in "jigsaw weight". */
  isKeywords?: boolean;
}

const EXEMPLAR_SAMPLE_SIZE = 8;
const PLACEHOLDERS = new RegExp(`\\b(${NAME}|${NOUN})\\b`);

function listTemplateWordings({ predicate, end }: DirectedPredicate): string[] {
  const asking = predicate.phrasing.templates.filter(({ asks }) => asks === end);
  return asking.map(({ text }) => text.replace(end === 'object' ? '#X#' : '#Y#', NAME));
}

/** What the language pack writes for a few of the step's sources, whose nouns and tenses may differ. */
function listPackWordings(profile: Profile, step: DirectedPredicate): string[] {
  const wordings = sampleEvenly(step.sources, EXEMPLAR_SAMPLE_SIZE).flatMap((node) => {
    const mention = profile.names.getTarget(step.reversed, node);
    const instance = mention && !mention.observation && instantiateJoin(profile, mention, step);
    if (!instance) return [];
    const parameters = [{ ...mention, text: NAME, answer: { label: NAME } }];
    const request = { ...instance, query: instance.query, parameters, hasNouns: false };
    return selectLanguagePack(profile).listWordings(request, { complete: true, writer: 'grammar' });
  });
  return [...new Set(wordings)];
}

/** The lexicon's frames, and those that its templates and role nouns imply, so that either end can be asked for. */
function listAllFrames({ predicate }: DirectedPredicate): Frame[] {
  const { templates, asNoun } = predicate.phrasing;
  const sentences = templates.flatMap(({ text, asks }) => {
    const [, verb, name] =
      /^who (\w+(?: \w+)?) (?:the |an? )?(#[XY]#)\??$/i.exec(text.replace(/ (?:the|an?) #/, ' #')) ?? [];
    return asks && verb ? [`${name === '#X#' ? '#Y#' : '#X#'} ${verb} ${name}`] : [];
  });
  sentences.push(...listRoleVerbs(asNoun?.singular.toLowerCase() ?? '').map((verb) => `#Y# ${verb} #X#`));
  const frames = [...listFrames(getLexeme(predicate)), ...sentences.flatMap((sentence) => parseFrame(sentence) ?? [])];
  const synonymous = frames.flatMap((frame) =>
    listVerbSynonyms(frame.verb, frame.preposition).map((verb) => ({ ...frame, verb })),
  );
  const active = [...frames, ...synonymous].filter(({ isDerived }) => !isDerived);
  return [...active, ...active.flatMap((frame) => deriveOppositeVoice(frame) ?? [])];
}

/** Folds a wording's words, and not its placeholders. */
function tokenizeWording(text: string): string[] {
  return text.split(PLACEHOLDERS).flatMap((part, i) => (i % 2 === 1 ? [part] : tokenizeQuestion(part)));
}

/** Generation skips redundant and uncertain predicates and metadata, but a user who names one expects its value. */
function listAnswerableSteps({ predicates, directedPredicates }: Profile): DirectedPredicate[] {
  const skipped = predicates.flatMap(({ skipCause, forward, backward }) => {
    if (skipCause === 'metadata') return forward.reachesLiterals ? [forward] : [];
    return skipCause && skipCause !== 'lexicon' ? [forward, backward] : [];
  });
  return [...directedPredicates, ...skipped].filter(
    (step) => !step.reachesMediators && step.predicate.phrasing.values !== 'boolean',
  );
}

export interface ReadingIndex {
  bySignature: Map<string, Reading[]>;
  /** Every lemma of a signature. */
  vocabulary: Set<string>;
  /** Fluent wordings with the placeholder `NAME`, for a sentence encoder. */
  examples: { text: string; step: DirectedPredicate }[];
}

export function indexReadings(profile: Profile): ReadingIndex {
  const index: ReadingIndex = { bySignature: new Map(), vocabulary: new Set(), examples: [] };
  function addWordings(step: DirectedPredicate, wordings: Wording[], frame?: Frame, isFallback = false): void {
    for (const [text, expects] of wordings) {
      const signature = toSignature(frontQuestionWord(rewriteIdioms(tokenizeWording(text))));
      const readings = index.bySignature.getOrInsert(signature, []);
      // A frame's reading of the same wording has restrictions, which an unrestricted copy would bypass.
      if (isFallback && readings.some((reading) => reading.step === step)) continue;
      readings.push({ step, frame, expects, isKeywords: !text.endsWith('?') && !/^(wh|how )/i.test(text) });
      for (const lemma of signature.split(' ')) index.vocabulary.add(lemma);
    }
  }
  for (const step of listAnswerableSteps(profile)) {
    addWordings(step, listLabelWordings(step));
    if (step.predicate.skipCause && step.predicate.skipCause !== 'redundant') {
      if (step.isForward)
        index.examples.push({ text: `What is the ${step.predicate.phrasing.label} of ${NAME}?`, step });
      continue;
    }
    const [templates, generated] = [listTemplateWordings(step), listPackWordings(profile, step)];
    addWordings(step, toWordings(templates));
    for (const frame of listAllFrames(step)) addWordings(step, listFrameWordings(frame, step), frame);
    addWordings(step, toWordings(generated), undefined, true);
    // "Which power tools" also stands for "which tools", and "in kilograms" may be left out.
    const generalized = [...templates, ...generated].flatMap((text) => [
      text.replace(/, in [^,]+$/, ''),
      text.replace(
        /^(?:which|what) (?:(?!(?:is|are|was|were|do|does|did)\b)\p{L}+ ){1,2}(?=(?:is|are|was|were|do|does|did) )/iu,
        `what ${NOUN} `,
      ),
    ]);
    addWordings(step, toWordings(generalized), undefined, true);
    index.examples.push(...[...templates, ...generated].map((text) => ({ text, step })));
  }
  return index;
}
