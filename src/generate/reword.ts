import { generateOptionsSchema, type Question } from '../common/index.ts';
import type { Profile } from '../schema/index.ts';
import { NeuralRewriter } from './neural-rewriter.ts';
import { QuestionBuilder } from './question-builder.ts';
import { buildWordings } from './variants.ts';

/** Other wordings of a question that keep the guarantees. Empty for a question with a `type`, or if the graph no longer gives its query. */
export async function reword(profile: Profile, question: Question, { complete = false } = {}): Promise<string[]> {
  if (question.type) return [];
  const { recoverInstance } = await import('./instances/recover.ts');
  const instance = recoverInstance(profile, question);
  if (!instance) return [];
  const builder = new QuestionBuilder(profile, generateOptionsSchema.parse({ complete, writer: 'grammar' }));
  const texts = ['template', 'grammar'].flatMap((writer) => builder.pack.listWordings(instance, { complete, writer }));
  const draft = builder.build(instance, question.shape);
  const rewritten =
    typeof draft === 'string' ? [] : await new NeuralRewriter(profile, builder).rewrite(instance, draft, 'offered');
  const wordings = [...buildWordings(builder, instance, question, texts), ...rewritten].map(
    (record) => record.question,
  );
  return [...new Set(wordings)].filter((text) => text !== question.question);
}
