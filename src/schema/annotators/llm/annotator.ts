// Annotates a schema through an OpenAI-compatible server. Whatever fails is left to the other annotators.
import type { ChatClient, ChatMessage, ChatOptions } from '../../../common/http/index.ts';
import { InputError, ServiceError } from '../../../common/index.ts';
import type {
  AnnotationContext,
  Annotations,
  PredicateSummary,
  SchemaAnnotator,
  SchemaSummary,
} from '../../annotator.ts';
import { parseReply } from '../../lexicon-file.ts';
import { describeDisclosure, formatPrompt, formatRetryPrompt, selectPredicates } from './prompt.ts';
import { formatErrors, type ValidatedReply, validateReply } from './validation.ts';

/** Their entries take about 4,000 tokens, which most servers allow in one reply. */
const BATCH_SIZE = 25;
const MAX_RETRY_ERRORS = 60;

interface BatchResult extends ValidatedReply {
  failure?: ServiceError;
}

function mergeAnnotations(parts: Annotations[]): ValidatedReply['annotations'] {
  const mergeSection = <Section extends 'tables' | 'types' | 'predicates'>(section: Section) =>
    Object.assign({}, ...parts.map((part) => part[section]));
  return { tables: mergeSection('tables'), types: mergeSection('types'), predicates: mergeSection('predicates') };
}

async function readReply(text: string, summary: SchemaSummary): Promise<ValidatedReply> {
  try {
    return validateReply(await parseReply(text), summary);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { annotations: mergeAnnotations([]), errors: ['the reply held no JSON object with "predicates"'] };
  }
}

/** Sends `prompt`, and asks once more for the entries of `batch` that are missing or invalid. */
async function requestBatch(
  client: ChatClient,
  prompt: string,
  batch: PredicateSummary[],
  summary: SchemaSummary,
  signal: AbortSignal | undefined,
): Promise<BatchResult> {
  const messages: ChatMessage[] = [{ role: 'user', content: prompt }];
  let annotations = mergeAnnotations([]);
  let errors: string[] = [];
  for (let attempt = 0; attempt < 2; attempt++) {
    let text: string;
    try {
      text = await client.complete(messages, signal);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      return { annotations, errors, failure: error };
    }
    const reply = await readReply(text, summary);
    annotations = mergeAnnotations([annotations, reply.annotations]);
    const missing = batch
      .filter(({ iri }) => !annotations.predicates[iri])
      .map(({ key }) => JSON.stringify(key))
      .filter((key) => !reply.errors.some((error) => error.startsWith(key)));
    errors = [...reply.errors, ...missing.map((key) => `${key}: the entry is missing`)];
    if (!errors.length) break;
    messages.push(
      { role: 'assistant', content: text },
      { role: 'user', content: formatRetryPrompt(errors.slice(0, MAX_RETRY_ERRORS)) },
    );
  }
  return { annotations, errors };
}

async function annotateSchema(
  options: ChatOptions,
  summary: SchemaSummary,
  { prior, cache, signal, onNote, onProgress }: AnnotationContext,
): Promise<Annotations> {
  const { ChatClient } = await import('../../../common/http/index.ts');
  const client = new ChatClient({ retries: 2, concurrency: 4, ...options });
  const pending = selectPredicates(summary).filter(({ iri }) => {
    const entry = prior.predicates?.[iri];
    return !entry?.says && !entry?.forms && entry?.role !== 'skip';
  });
  const batchCount = Math.ceil(pending.length / BATCH_SIZE);
  const batches = Map.groupBy(pending, (_, index) => Math.floor((index * batchCount) / pending.length));
  const requests = [...batches.values()].map((batch) => {
    const prompt = formatPrompt(summary, batch);
    const cacheKey = [client.address, options.model, options.parameters, prompt];
    return { batch, prompt, cacheKey, cached: cache?.read(cacheKey) };
  });
  const unsent = requests.flatMap(({ batch, cached }) => (cached ? [] : batch));
  if (unsent.length) {
    const disclosure = describeDisclosure(summary, unsent);
    onNote?.(`Sending to ${client.address}: ${disclosure}. \`querist inspect --write-prompt\` shows the text.`);
  }
  let doneCount = 0;
  const results = await Promise.all(
    requests.map(async ({ batch, prompt, cacheKey, cached }): Promise<BatchResult> => {
      if (cached) return { annotations: mergeAnnotations([cached]), errors: [] };
      onProgress?.('Columns annotated', doneCount, unsent.length);
      const result = await requestBatch(client, prompt, batch, summary, signal);
      doneCount += batch.length;
      onProgress?.('Columns annotated', doneCount, unsent.length);
      if (!result.failure && Object.keys(result.annotations.predicates).length)
        cache?.write(cacheKey, result.annotations);
      return result;
    }),
  );
  // The first request that describes a table decides its entry.
  const annotations = mergeAnnotations(results.map((result) => result.annotations).reverse());
  const errors = results.flatMap((result) => result.errors);
  const failure = results.find((result) => result.failure)?.failure;
  const missingCount = pending.filter(({ iri }) => !annotations.predicates[iri]).length;
  if (failure) onNote?.(failure.message);
  if (errors.length) onNote?.(formatErrors(errors));
  if (missingCount) onNote?.(`${missingCount} of ${pending.length} columns are worded without the language model.`);
  return { ...annotations, lang: summary.lang };
}

/** An annotator that sends headers and sample values to the server at `options.url`. */
export function createLlmAnnotator(options: ChatOptions): SchemaAnnotator {
  return {
    name: `llm ${options.model ?? ''}`.trim(),
    source: 'llm',
    annotate: (summary, context) => annotateSchema(options, summary, context),
  };
}
