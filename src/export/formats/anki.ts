import type { Question } from '../../common/index.ts';
import { formatModelAnswer, formatPrompt, listTags, toSingleLine } from '../answers.ts';
import { DEFAULT_TITLE, type Exporter, renderQuestions } from '../exporter.ts';
import { escapeMarkup } from '../markup.ts';

/** Anki creates a deck that a column names, but not one that a `#deck` header names. */
const DECK_HEADER = '#deck column:4';

/** To Anki, `#` starts a comment, `[` a sound or LaTeX, `\(` MathJax, and a tab the next field. */
function escapeField(text: string): string {
  return escapeMarkup(text)
    .replace(/[#[\t]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\\(?=[(&a-z])/g, '<span>\\</span>')
    .replace(/\r\n?|\n/g, '<br>');
}

function formatFields(front: string, back: string, explanation: string, tags: string[]): string {
  const note = explanation && `<br><br><small>${escapeField(explanation)}</small>`;
  return `${escapeField(front)}\t${escapeField(back)}${note}\t${tags.join(' ')}`;
}

/** For a question on one fact: that fact with a gap for the end that the question names, and that end. */
function reverseQuestion({
  facts,
  mentions,
  answers,
  hops,
  shape,
  options,
}: Question): { front: string; back: string } | undefined {
  const isLookup = (shape === 'single' || shape === 'definition') && hops === 1 && !options;
  if (!isLookup || facts.length !== 1 || mentions.length !== 1 || answers.length !== 1) return undefined;
  const [[subject, predicate]] = facts;
  const [{ label }] = answers;
  return {
    front: subject === label ? `${label} → ${predicate} → ?` : `? → ${predicate} → ${label}`,
    back: mentions[0].label,
  };
}

export const exporter: Exporter = async function* (batches, options) {
  const { title = DEFAULT_TITLE, continued, headerLine = DECK_HEADER, bothDirections } = options;
  if (!continued) yield `${DECK_HEADER}\n#separator:Tab\n#html:true\n#notetype:Basic\n#tags column:3\n`;
  const ending = headerLine.trim() === DECK_HEADER ? `\t"${toSingleLine(title).replaceAll('"', '""')}"\n` : '\n';
  // Anki identifies a note by its front, so reversed cards with the same front are merged.
  const backsByFront = new Map<string, string[]>();
  yield* renderQuestions(batches, (question) => {
    const reversed = bothDirections ? reverseQuestion(question) : undefined;
    if (reversed) backsByFront.getOrInsert(reversed.front, []).push(reversed.back);
    return (
      formatFields(formatPrompt(question), formatModelAnswer(question), question.explanation, listTags(question)) +
      ending
    );
  });
  for (const [front, backs] of backsByFront)
    yield formatFields(front, [...new Set(backs)].join('; '), '', ['reversed']) + ending;
};
