// The step after the grammar: the model's wording replaces the draft, if it is faithful and keeps the guarantees.
import type { Question, Settings } from '../common/index.ts';
import type { NeuralWriter, Use } from '../language/neural/index.ts';
import type { Profile } from '../schema/index.ts';
import type { QueryInstance } from './instances/index.ts';
import type { QuestionBuilder } from './question-builder.ts';

export function usesModel({ writer }: Settings): boolean {
  return writer === 'neural';
}

export class NeuralRewriter {
  private writer?: Promise<NeuralWriter>;
  private readonly profile: Profile;
  private readonly builder: QuestionBuilder;

  constructor(profile: Profile, builder: QuestionBuilder) {
    this.profile = profile;
    this.builder = builder;
  }

  /** The question in each of the model's wordings that passes, the best first. */
  async rewrite(instance: QueryInstance, draft: Question, use?: Use): Promise<Question[]> {
    if (draft.writer !== 'grammar') return [];
    this.writer ??= this.loadWriter();
    const texts = await (await this.writer).rewrite(instance, draft.question, use);
    return texts.flatMap((text) => {
      if (text === draft.question) return [draft];
      const question = this.builder.build(instance, draft.shape, { text });
      return typeof question === 'string' ? [] : [{ ...question, writer: 'neural' }];
    });
  }

  private async loadWriter(): Promise<NeuralWriter> {
    const { NeuralWriter } = await import('../language/neural/index.ts');
    return NeuralWriter.load(this.profile.predicates, this.builder.settings.model);
  }
}
