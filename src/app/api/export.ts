// `querist/export`: saved question sets in, other formats out.
export {
  type ExportOptions,
  exportQuestions,
  FORMAT_INFO,
  type Format,
  type FormatInfo,
  planSplits,
  type Questions,
  readCorpus,
  readQuestions,
  type Split,
  type SplitOptions,
} from '../../export/index.ts';
