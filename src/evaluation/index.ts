export { type Comparison, compareVerdicts, computeSignTest, type Outcome } from './comparison.ts';
export { type GateOptions, type GateResult, type GateRun, runGate } from './gate.ts';
export { type Graded, type GradeOptions, grade, listVerdicts } from './grade.ts';
export { QueryExecutor } from './queries/executor.ts';
export { parseReply, type Reply, readReplies } from './replies.ts';
export { formatHtmlReport } from './report/html.ts';
export { formatJunitReport } from './report/junit.ts';
export { formatReport } from './report/text.ts';
export type { GradeReport, Scores } from './scores.ts';
