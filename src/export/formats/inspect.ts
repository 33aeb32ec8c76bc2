import { getChoices, type Question } from '../../common/index.ts';
import { formatAllAnswers, listSpellings, toLetter } from '../answers.ts';
import { createJsonLinesExporter, type Exporter } from '../exporter.ts';
import { createMetadata, listContexts } from '../passages.ts';

/** Inspect accepts any one item of a list, so a list holds the spellings of one answer, never several answers. */
function getTarget(question: Question): string | string[] {
  const spellings = question.answers.length === 1 ? listSpellings(question.answers[0], question.lang) : [];
  return spellings.length > 1 ? spellings : formatAllAnswers(question);
}

export const exporter: Exporter = createJsonLinesExporter((question, options) => {
  const choices = getChoices(question);
  return {
    id: question.id,
    input: question.question,
    choices: choices?.labels,
    target: choices ? toLetter(choices.correctIndex) : getTarget(question),
    metadata: { ...createMetadata(question), context: listContexts(question, options) },
  };
});
