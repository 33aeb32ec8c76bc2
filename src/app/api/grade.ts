// `querist/grade`: runs a system, grades its replies and gates on the result.
export { type AnswerScore, type MatchOptions, scoreAnswer, type Verdict } from '../../common/matcher/index.ts';
export {
  type GateOptions,
  type GateRun,
  type Graded,
  type GradeOptions,
  type GradeReport,
  grade,
  listVerdicts,
  QueryExecutor,
  type Reply,
  readReplies,
  runGate,
  type Scores,
} from '../../evaluation/index.ts';
export { askQuestions, type RunnerOptions, type System } from '../../evaluation/run/index.ts';
