import { formatAllAnswers } from '../answers.ts';
import { createJsonLinesExporter, type Exporter } from '../exporter.ts';
import { listContexts } from '../passages.ts';

/** Choices are omitted: in a retrieval query they would lead the retriever to the answer. */
export const exporter: Exporter = createJsonLinesExporter((question, options) => {
  const { id, difficulty, hops, shape, passages, sources, sparql, cypher, sql } = question;
  const group = `querist_${difficulty.level}_${hops}hop_${shape}`;
  // In a set that predates passages, only a row identifies a fact: every fact of a file would share the file's name.
  const rows = sources.filter((source) => /, row \d+$/.test(source));
  return {
    id,
    user_input: question.question,
    reference: formatAllAnswers(question),
    reference_contexts: listContexts(question, options),
    reference_context_ids: passages ?? (rows.length > 0 ? [...new Set(rows)] : undefined),
    synthesizer_name: group,
    // Ragas's EvaluationDataset drops `synthesizer_name`, but keeps this.
    query_style: group,
    sparql,
    cypher,
    sql,
  };
});
