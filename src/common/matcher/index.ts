// Decides whether a reply is right, wrong or an abstention. It imports no Node module, so it bundles for a browser.
//
// A reply is split into tokens. Spans of tokens are matched to the answers and to the names that the question gives;
// the tokens outside all spans then show whether the reply negates an answer, or offers another beside it.
export { isAcceptable, scoreAnswer } from './score.ts';
export { SurnameIndex } from './surnames.ts';
export type { AnswerKey, AnswerScore, MatchOptions, ReplyValue, Verdict } from './types.ts';
