export { formatAllAnswers, formatPrompt, toSingleLine } from './answers.ts';
export { exportQuestions, type Questions } from './export.ts';
export type { ExportOptions } from './exporter.ts';
export { escapeMarkup, XML_DECLARATION } from './markup.ts';
export { readCorpus } from './passages.ts';
export { parseQuestion, readQuestions } from './read.ts';
export { checkFormat, FORMAT_INFO, FORMATS, type Format, type FormatInfo, formatForPath } from './registry.ts';
export { planSplits, SPLITS, type Split, type SplitOptions, splitPath } from './split.ts';
