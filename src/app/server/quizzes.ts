// A quiz is a copy of a set's questions, with one file for each pupil's attempt. The quiz's id admits pupils, and an
// attempt's id admits only its pupil.
import { hashText, type Question, Random } from '../../common/index.ts';
import { HttpError } from './http-error.ts';
import { LIMITS } from './limits.ts';
import { createFeedback, createItem, markReply } from './marking.ts';
import type { AttemptItem, AttemptView, QuizInfo, QuizResults } from './quiz-schemas.ts';
import { createDocumentMetadata, DocumentStore } from './store.ts';

const QUESTIONS_FILE = 'questions.json';
const ATTEMPT_FILE = /^attempt-[\da-f]{32}\.json$/;

interface Attempt {
  id: string;
  name: string;
  /** Keyed by the question's index. An empty `text` is a pass. */
  replies: Record<number, { text: string; isRight: boolean }>;
}

const getAttemptFileName = (id: string): string => `attempt-${id}.json`;

/** The only function that builds what a pupil receives of a question. */
function toAttemptItem(quiz: QuizInfo, question: Question, index: number, { replies }: Attempt): AttemptItem {
  const reply = replies[index];
  const isDue = !quiz.isOpen || (quiz.showsAnswers && reply);
  const feedback = isDue ? createFeedback(question, reply?.isRight ?? false) : undefined;
  return { ...createItem(question, index), reply: reply?.text, feedback };
}

export class Quizzes {
  readonly store: DocumentStore<QuizInfo>;

  constructor(dataFolder: string) {
    this.store = new DocumentStore(dataFolder, 'quizzes');
  }

  add(info: Pick<QuizInfo, 'title' | 'set' | 'showsAnswers'>, questions: Question[]): Promise<QuizInfo> {
    return this.store.create(async (stored) => {
      await this.store.write(stored.id, QUESTIONS_FILE, questions);
      return { ...stored, ...info, size: questions.length, isOpen: true };
    });
  }

  async #read(id: string): Promise<{ quiz: QuizInfo; questions: Question[] }> {
    const quiz = await this.store.get(id);
    return { quiz, questions: (await this.store.read<Question[]>(id, QUESTIONS_FILE)) ?? [] };
  }

  async #listAttempts(id: string): Promise<Attempt[]> {
    const files = (await this.store.listFiles(id)).filter((file) => ATTEMPT_FILE.test(file));
    const attempts = await Promise.all(files.map((file) => this.store.read<Attempt>(id, file)));
    return attempts.filter((attempt) => attempt !== undefined).sort((a, b) => a.name.localeCompare(b.name));
  }

  async #readAttempt(id: string, attemptId: string): Promise<Attempt> {
    const file = getAttemptFileName(attemptId);
    const attempt = ATTEMPT_FILE.test(file) && (await this.store.read<Attempt>(id, file));
    if (!attempt) throw new HttpError(404, 'The quiz has no such attempt.');
    return attempt;
  }

  /** A name that is taken gets a number, so that no pupil overwrites another. */
  async startAttempt(id: string, requestedName: string): Promise<AttemptView> {
    const attemptId = createDocumentMetadata().id;
    await this.store.runExclusive(id, async () => {
      if (!(await this.store.get(id)).isOpen) throw new HttpError(409, 'This quiz is closed.');
      const names = new Set((await this.#listAttempts(id)).map(({ name }) => name.toLowerCase()));
      if (names.size >= LIMITS.attempts)
        throw new HttpError(409, `The quiz has ${LIMITS.attempts} pupils, which is the limit.`);
      let name = requestedName;
      for (let suffix = 2; names.has(name.toLowerCase()); suffix++) name = `${requestedName} (${suffix})`;
      await this.store.write(id, getAttemptFileName(attemptId), { id: attemptId, name, replies: {} });
    });
    return this.getAttempt(id, attemptId);
  }

  /** Each pupil gets the questions in a different order. */
  async getAttempt(id: string, attemptId: string): Promise<AttemptView> {
    const { quiz, questions } = await this.#read(id);
    const attempt = await this.#readAttempt(id, attemptId);
    const items = questions.map((question, index) => toAttemptItem(quiz, question, index, attempt));
    new Random(hashText(attemptId)).shuffle(items);
    return { id: attemptId, title: quiz.title, name: attempt.name, isOpen: quiz.isOpen, items };
  }

  /** The first reply is final, so that a request can be repeated safely. */
  recordReply(id: string, attemptId: string, index: number, text: string): Promise<AttemptItem> {
    return this.store.runExclusive(id, async () => {
      const { quiz, questions } = await this.#read(id);
      const attempt = await this.#readAttempt(id, attemptId);
      const question = questions[index];
      if (!question) throw new HttpError(404, 'The quiz has no such question.');
      if (!attempt.replies[index]) {
        if (!quiz.isOpen) throw new HttpError(409, 'This quiz is closed.');
        attempt.replies[index] = { text, isRight: markReply(question, text) };
        await this.store.write(id, getAttemptFileName(attemptId), attempt);
      }
      return toAttemptItem(quiz, question, index, attempt);
    });
  }

  async getResults(id: string): Promise<QuizResults> {
    const { quiz, questions } = await this.#read(id);
    const attempts = await this.#listAttempts(id);
    const countReplies = (replies: Attempt['replies'][number][]): { replyCount: number; rightCount: number } => ({
      replyCount: replies.length,
      rightCount: replies.filter(({ isRight }) => isRight).length,
    });
    return {
      ...quiz,
      pupils: attempts.map(({ name, replies }) => ({ name, ...countReplies(Object.values(replies)) })),
      questions: questions.map(({ question, answers }, index) => {
        const replies = attempts.flatMap((attempt) => attempt.replies[index] ?? []);
        const wrongTexts = replies
          .filter(({ text, isRight }) => text && !isRight)
          .map(({ text }) => text.replaceAll('\n', '; '));
        const wrongReplies = [...Map.groupBy(wrongTexts, (text) => text.toLowerCase()).values()]
          .map((group) => ({ text: group[0], count: group.length }))
          .sort((a, b) => b.count - a.count);
        return { index, question, answers: answers.map(({ label }) => label), ...countReplies(replies), wrongReplies };
      }),
    };
  }
}
