// The responses of the quiz and attempt routes.
import * as z from 'zod';

const strings = z.array(z.string());
const counts = { replyCount: z.int(), rightCount: z.int() };

export const quizSchema = z.object({
  id: z.string(),
  created: z.iso.datetime(),
  title: z.string(),
  set: z.string().describe('the id of the set that it was copied from'),
  size: z.int(),
  showsAnswers: z.boolean().describe('a pupil sees each answer after replying, and not only once the quiz is closed'),
  isOpen: z.boolean().describe('it takes replies'),
});
export type QuizInfo = z.infer<typeof quizSchema>;

export const quizResultsSchema = quizSchema.extend({
  pupils: z.array(z.object({ name: z.string(), ...counts })),
  questions: z.array(
    z.object({
      index: z.int(),
      question: z.string(),
      answers: strings,
      ...counts,
      wrongReplies: z.array(z.object({ text: z.string(), count: z.int() })).describe('the most frequent first'),
    }),
  ),
});
export type QuizResults = z.infer<typeof quizResultsSchema>;

export const attemptItemSchema = z.strictObject({
  index: z.int(),
  question: z.string(),
  lang: z.string().optional(),
  options: strings.optional(),
  isMultiple: z.boolean().optional().describe('the reply is any number of options, one a line'),
  prompts: strings.optional().describe('the reply is an option for each of these, one a line'),
  reply: z.string().optional().describe('empty if the pupil passed'),
  feedback: z
    .strictObject({ isRight: z.boolean(), answers: strings, explanation: z.string() })
    .optional()
    .describe('absent until the answer is due'),
});
export type AttemptItem = z.infer<typeof attemptItemSchema>;

export const attemptSchema = z.strictObject({
  id: z.string(),
  title: z.string(),
  name: z.string(),
  isOpen: z.boolean(),
  items: z.array(attemptItemSchema),
});
export type AttemptView = z.infer<typeof attemptSchema>;
