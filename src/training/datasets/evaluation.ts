import { type Example, forEachLine, InputError } from '../../common/index.ts';
import { type ScoreOptions, type Scores, scoreAll } from '../../ml/metrics/index.ts';
import { getSubgraphKey, readExampleQuestions, readExamples } from './examples.ts';

export interface EvaluationOptions extends Omit<ScoreOptions, 'tokenizer'> {
  /** `jointgt` splits on spaces, and pools the references of equal subgraphs. */
  protocol?: 'graph2seq' | 'jointgt';
  /** Scores only the examples whose subgraph is not among these. */
  unseenIn?: Example[];
}

export interface Evaluation {
  /** How many examples were scored. */
  count: number;
  scores: Scores;
}

/** Reads one question per line. A blank line is an empty question, unless it exceeds the `expected` count. */
export async function readQuestionLines(path: string, expected: number): Promise<string[]> {
  const lines: string[] = [];
  await forEachLine(path, (line) => lines.push(line));
  while (lines.length > expected && !lines.at(-1)?.trim()) lines.pop();
  if (lines.length === expected) return lines;
  const filled = lines.filter((line) => line.trim());
  if (filled.length === expected) return filled;
  throw new InputError(
    `${path} has ${lines.length} lines for ${expected} examples. Give one line an example, in order.`,
  );
}

/** Scores one question an example against the questions that people wrote. */
export function evaluate(questions: string[], examples: Example[], options: EvaluationOptions = {}): Evaluation {
  const { protocol = 'graph2seq', unseenIn, ...scoring } = options;
  if (questions.length !== examples.length) {
    throw new InputError(`There are ${questions.length} questions for ${examples.length} examples.`);
  }
  const blank = examples.find(({ question }) => !question.trim());
  if (blank) throw new InputError(`Example ${blank.id} has no outSeq to score against.`);

  const pooled = protocol === 'jointgt';
  const keys = examples.map(({ subgraph }, index) => (pooled || unseenIn ? getSubgraphKey(subgraph) : index));
  const pools = new Map(keys.map((key) => [key, new Set<string>()]));
  if (pooled) for (const [index, key] of keys.entries()) pools.get(key)?.add(examples[index].question);
  const seen = new Set<string | number>(unseenIn?.map(({ subgraph }) => getSubgraphKey(subgraph)));
  const kept = [...keys.keys()].filter((index) => !seen.has(keys[index]));
  if (unseenIn && !kept.length) throw new InputError('Every subgraph is also in the training file: none is unseen.');

  const scores = scoreAll(
    kept.map((index) => questions[index]),
    kept.map((index) => (pooled ? [...(pools.get(keys[index]) ?? [])] : examples[index].question)),
    { ...scoring, tokenizer: pooled ? 'space' : 'wordpunct' },
  );
  return { count: kept.length, scores };
}

/** As `evaluate`, from a file of questions and one of examples. `unseenIn` is a file too. */
export async function evaluateFiles(
  questionsPath: string,
  examplesPath: string,
  { unseenIn, ...options }: Omit<EvaluationOptions, 'unseenIn'> & { unseenIn?: string },
): Promise<Evaluation> {
  if (options.protocol !== 'jointgt' && !unseenIn) {
    const references = await readExampleQuestions(examplesPath);
    const questions = await readQuestionLines(questionsPath, references.length);
    return { count: references.length, scores: scoreAll(questions, references, options) };
  }
  const examples = await readExamples(examplesPath);
  const questions = await readQuestionLines(questionsPath, examples.length);
  return evaluate(questions, examples, { ...options, unseenIn: unseenIn ? await readExamples(unseenIn) : undefined });
}
