import { formatModelAnswer, formatPrompt } from '../answers.ts';
import { createJsonLinesExporter, type Exporter } from '../exporter.ts';
import { createMetadata, listContexts } from '../passages.ts';

export const exporter: Exporter = createJsonLinesExporter((question, options) => ({
  name: question.id,
  input: formatPrompt(question),
  expected_output: formatModelAnswer(question),
  context: listContexts(question, options),
  additional_metadata: createMetadata(question),
}));
