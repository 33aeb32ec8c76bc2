// Each test's assertion embeds the matcher, so promptfoo gives the verdicts of `querist grade` with nothing installed.
import { getLetteredChoices, type Question, readText, resolvePackagePath } from '../../common/index.ts';
import { type AnswerKey, SurnameIndex } from '../../common/matcher/index.ts';
import { formatModelAnswer, formatPrompt } from '../answers.ts';
import type { Exporter } from '../exporter.ts';
import { createMetadata, listContexts } from '../passages.ts';

/**
 * promptfoo loads a value that starts with `file://` or `package:`, and expands templates in values more than once,
 * which undoes any escape. An invisible word joiner disables each of these.
 */
function disableSyntax(text: string): string {
  return text.replace(/\{(?=[{%#])|[%#](?=\})|file(?=:\/\/)|^\s*package(?=:)/gi, '$&\u2060');
}

/** A JavaScript literal whose strings contain no template or loader syntax. */
function toLiteral(value: unknown): string {
  const escapeCharacter = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;
  return JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"/g, (text) =>
    text.replace(/[{}]|(?<=file):/gi, escapeCharacter),
  );
}

function createAssertion(record: Question, surnames: SurnameIndex, matcher: string): string {
  const { id, question, lang, answers, correction, mentions, choices, facts, type, options } = record;
  const key: AnswerKey = { id, question, lang, answers, correction, mentions, choices, facts, type, options };
  const sharedSurnames = answers.map(({ label }) => label).filter((label) => surnames.isShared(label));
  return `const key = ${toLiteral(key)};
const isSurnameShared = (label) => ${toLiteral(sharedSurnames)}.includes(label);
${matcher.trim()}
const { verdict } = matcher.scoreAnswer(key, typeof output === 'string' ? output : JSON.stringify(output), { isSurnameShared });
return { pass: verdict === 'right', score: Number(verdict === 'right'), reason: verdict };`;
}

/** Reads the whole set first, since a surname is accepted only if no other entity of the set has it. */
export const exporter: Exporter = async function* (batches, options) {
  const matcher = await readText(resolvePackagePath('dist/matcher/index.js'));
  const questions = (await Array.fromAsync(batches)).flat();
  const surnames = new SurnameIndex();
  for (const question of questions) surnames.add(question);
  for (const question of questions) {
    const instruction = getLetteredChoices(question) ? '\nReply with the letter of the right option.' : '';
    const test = {
      description: disableSyntax(question.id),
      vars: {
        question: disableSyntax(formatPrompt(question)) + instruction,
        reference: disableSyntax(formatModelAnswer(question)),
        reference_context: disableSyntax(listContexts(question, options).join('\n\n')),
      },
      metadata: JSON.parse(JSON.stringify(createMetadata(question)), (_, value) =>
        typeof value === 'string' ? disableSyntax(value) : value,
      ),
      assert: [{ type: 'javascript', value: createAssertion(question, surnames, matcher) }],
    };
    yield `${JSON.stringify(test)}\n`;
  }
};
