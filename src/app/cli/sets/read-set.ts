import { InputError, type Question } from '../../../common/index.ts';
import { showProgress } from '../terminal.ts';

export async function* readSet(path: string, keep = (_position: number): boolean => true): AsyncGenerator<Question> {
  const { readQuestions } = await import('../../../export/index.ts');
  let count = 0;
  for await (const question of readQuestions(path)) {
    if (keep(count++)) yield question;
    showProgress('Reading questions', count);
  }
  if (count === 0) throw new InputError(`${path}: there are no questions in it.`);
}
