import { formatModelAnswer, formatPrompt } from '../answers.ts';
import { createJsonLinesExporter, type Exporter } from '../exporter.ts';

export const exporter: Exporter = createJsonLinesExporter((question) => ({
  messages: [
    { role: 'user', content: formatPrompt(question) },
    { role: 'assistant', content: formatModelAnswer(question) },
  ],
}));
