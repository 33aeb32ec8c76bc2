// A rewriting model on subgraphs. No graph stands behind them, so nothing is checked.
import type { Example, GrammarDraft } from '../../common/index.ts';
import type { QuestionModel, WordingOptions } from '../../ml/model/index.ts';
import { getWikidataLabel } from '../../schema/index.ts';
import { findLexeme, planSubgraph, wordSubgraph } from '../subgraph.ts';
import { createDraft } from './draft.ts';
import { Rewriter } from './rewriter.ts';
import { maskMentions } from './skeleton.ts';

type Prompt = Omit<Example, 'question'>;

function createSubgraphDraft({ subgraph, level }: Prompt): GrammarDraft {
  const planned = planSubgraph(subgraph, { level });
  if (!planned) return { text: '', names: [], answer: '', predicates: [] };
  const text = wordSubgraph(subgraph, { level });
  const known = new Set(subgraph.nodes.flatMap(({ name, isAnswer }) => (name && !isAnswer ? [name] : [])));
  const skeleton = maskMentions(
    text,
    [...known].map((name) => [name]),
  );
  const { names, answer } = createDraft(planned, skeleton);
  // A predicate keeps its whole name, since a Freebase path also tells what its subject is.
  const predicates = [...new Set(subgraph.edges.map(({ predicate }) => predicate))].map((predicate) => ({
    label: getWikidataLabel(predicate) ?? predicate,
    says: [...findLexeme(predicate).says],
  }));
  return { text, names: names.map(({ kind }, slot) => ({ name: skeleton.names[slot], kind })), answer, predicates };
}

/** Adds the grammar's wording, which follows the example's level. */
export function withDraft<Given extends Prompt>(example: Given): Given & { draft: GrammarDraft } {
  return { ...example, draft: example.draft ?? createSubgraphDraft(example) };
}

/** For each example its wordings, the best first. One with no facts gets an empty line. */
export async function wordExamples(
  model: QuestionModel,
  examples: Prompt[],
  options?: WordingOptions,
): Promise<string[][]> {
  if (!model.rewrites) {
    return (await model.word(examples, options)).map((wordings) => wordings.map(({ text }) => text));
  }
  const drafts = examples.map((example) => withDraft(example).draft);
  const wordings = await new Rewriter(model).rewrite(drafts, options);
  return drafts.map(({ text }, index) => (text ? [...new Set(wordings[index].map((wording) => wording.text))] : ['']));
}
