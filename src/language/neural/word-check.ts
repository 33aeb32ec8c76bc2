// The first half of the faithfulness check, which needs no model. A wording must differ from the grammar's by a known
// rephrasing, and keep what this pattern needs, which a rephrasing learnt from other patterns may not.

import type { Noun } from '../../common/english/index.ts';
import { containsPhrase } from '../../common/english/index.ts';
import type { GrammarDraft } from '../../common/index.ts';
import { tokenizeText } from '../../ml/model/index.ts';
import { listSets, type SetPlan } from '../plan.ts';
import type { Rephrasings } from './rephrasings.ts';
import { type Change, diffRoots, extractRoots, listSentenceRoots, subtractWords } from './roots.ts';

const PLURAL_VERB = /^(are|were)$/;
/** The noun in "the city where" or "the company that". */
const DESCRIBED_NOUN = /(?<=\bthe )\w+(?= (?:where|that|who)\b)/g;
/** As in "#X:painting# was painted by #Y#". */
const RESTRICTED_PLACEHOLDER = /#[XY]:/;

function containsText(text: string, phrase: string): boolean {
  return containsPhrase(tokenizeText(text), tokenizeText(phrase));
}

function containsNoun(text: string, { singular, plural }: Noun): boolean {
  return containsText(text, singular) || containsText(text, plural);
}

/** A type that constrains the answers stays. Any other noun may go, but only whole, and none is made up. */
function preservesNouns(root: SetPlan, draft: string, wording: string, { lost }: Change): boolean {
  const sets = listSets(root);
  const isRemovable = (noun: Noun): boolean => subtractWords(extractRoots(noun.singular), lost).length === 0;
  const isTrue = (word: string): boolean => containsText(draft, word) || sets.some(({ noun }) => noun?.head === word);
  return (
    sets.every(
      ({ noun, hasClass }) =>
        !noun || !containsNoun(draft, noun) || containsNoun(wording, noun) || (!hasClass && isRemovable(noun)),
    ) && (wording.match(DESCRIBED_NOUN) ?? []).every(isTrue)
  );
}

/** "Who wrote X?" does not tell a reader to name several. */
function preservesNumber({ isPlural }: SetPlan, draft: string, wording: string): boolean {
  const asksForPlural = ([opening, next]: string[]): boolean =>
    !/^(who|where)$/.test(opening) || PLURAL_VERB.test(next);
  return !isPlural || asksForPlural(tokenizeText(wording)) || !asksForPlural(tokenizeText(draft));
}

function preservesPronouns(root: SetPlan, draft: string, wording: string): boolean {
  return root.noun?.category !== 'person' || !containsText(wording, 'its') || containsText(draft, 'its');
}

/** A predicate's words may give way to others, but not just go: "the film by X" does not say "written by". */
function preservesPredicates({ predicates, answer }: GrammarDraft, wording: string, { lost, gained }: Change): boolean {
  const isRephrased = subtractWords(gained, extractRoots(answer)).length > 0;
  return predicates.every((predicate) => {
    const sentences = listSentenceRoots(predicate);
    const roots = sentences.flat();
    if (!lost.some((root) => roots.includes(root))) return true;
    // The grammar chose the sentence that suits the kinds at the two ends, which the model does not see.
    if (
      predicate.says.some((sentence) => RESTRICTED_PLACEHOLDER.test(sentence)) &&
      gained.some((root) => roots.includes(root))
    )
      return false;
    const isSaid =
      sentences.some(({ length }) => length === 0) || extractRoots(wording).some((root) => roots.includes(root));
    return isSaid || isRephrased;
  });
}

/** `wording` has the placeholders of the draft. */
export function preservesWords(set: SetPlan, draft: GrammarDraft, wording: string, known: Rephrasings): boolean {
  const change = diffRoots(draft.text, wording);
  return (
    known.allow(draft, wording) &&
    preservesNouns(set, draft.text, wording, change) &&
    preservesNumber(set, draft.text, wording) &&
    preservesPronouns(set, draft.text, wording) &&
    preservesPredicates(draft, wording, change)
  );
}
