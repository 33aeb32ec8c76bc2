import { capitalize } from '../../common/english/index.ts';
import { type GrammarDraft, InputError } from '../../common/index.ts';
import { QuestionModel, tokenizeText, type Wording, type WordingOptions } from '../../ml/model/index.ts';
import type { RuntimeOptions } from '../../ml/nn/index.ts';

const NO_FACTS = { nodes: [], edges: [] };

/** The model writes in lower case and spaces out punctuation. The draft shows how "ISO 3166-1 (alpha)" is spelled. */
export function restoreSpelling(text: string, draft: Pick<GrammarDraft, 'text' | 'names'>): string {
  if (tokenizeText(text).join(' ') === tokenizeText(draft.text).join(' ')) return draft.text;
  const unnamed = draft.names.reduce((rest, { name }) => rest.replace(name, 'name'), draft.text);
  const chunks = unnamed.split(' ').map((chunk) => chunk.replace(/('s)?[,?]?$/, ''));
  const special = chunks.slice(1).filter((chunk) => /\P{Ll}/u.test(chunk));
  let spelled = text;
  for (const chunk of special) {
    if (chunk !== chunk.toLowerCase() && chunks.includes(chunk.toLowerCase())) continue;
    const tokens = tokenizeText(chunk).map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    spelled = spelled.replace(
      new RegExp(`(?<![\\p{L}\\p{N}_])${tokens.join(' ?')}(?![\\p{L}\\p{N}_])`, 'giu'),
      () => chunk,
    );
  }
  return capitalize(spelled.replace(/(?<![\s?.])[\s?.]*$/, '?'));
}

/** A model that takes the grammar's wording and gives its own. */
export class Rewriter {
  private readonly model: QuestionModel;

  constructor(model: QuestionModel) {
    this.model = model;
  }

  static async load(directory: string, runtime: RuntimeOptions): Promise<Rewriter> {
    const model = await QuestionModel.load(directory, runtime);
    if (model.rewrites) return new Rewriter(model);
    throw new InputError(
      `${directory} words subgraphs, which only querist write can use. To make one for generate, run querist train --from shipped.`,
    );
  }

  /** For each draft, the best wording first. */
  async rewrite(drafts: GrammarDraft[], options?: WordingOptions): Promise<Wording[][]> {
    const prompts = drafts.map((draft) => ({ subgraph: NO_FACTS, draft }));
    return (await this.model.word(prompts, options)).map((wordings, index) =>
      wordings.map((wording) => ({ ...wording, text: restoreSpelling(wording.text, drafts[index]) })),
    );
  }

  /** The log-probability of each wording as a rewriting of its draft. */
  async fit(pairs: [draft: GrammarDraft, wording: string][]): Promise<number[]> {
    const scores = await this.model.score(pairs.map(([draft, question]) => ({ subgraph: NO_FACTS, draft, question })));
    return scores.map(({ logProbability }) => logProbability);
  }
}
