// Names the kind of a file that no reader takes, so that it is refused and never parsed as a table.
import { computeShare, findMode, holdsForMost, InputError } from '../../common/index.ts';
import type { Source } from './source.ts';

const MAX_PROSE_LINES = 200;
const EXPORT_ADVICE = 'Copy its table into a spreadsheet, and save that as .xlsx or .csv.';
const GENERAL_ADVICE = 'Pass RDF, a table, a database or a property-graph export.';

interface TextKind {
  description: string;
  advice: string;
  /** Matches the start of the text. */
  signature: RegExp;
}

const TEXT_KINDS: TextKind[] = [
  { description: 'a PDF document', advice: EXPORT_ADVICE, signature: /^%PDF-\d/ },
  { description: 'an RTF document', advice: EXPORT_ADVICE, signature: /^\{\\rtf/ },
  { description: 'a PostScript document', advice: EXPORT_ADVICE, signature: /^%!PS/ },
  { description: 'a LaTeX document', advice: EXPORT_ADVICE, signature: /^\\(?:documentclass|begin)[[{]/ },
  {
    description: 'an ontology in OWL functional, Manchester or OWL/XML syntax',
    advice: 'Save it as RDF/XML or Turtle, with Protégé or `robot convert`.',
    signature: /^(?:Prefix\(|Ontology\(|Prefix: |<\?xml[^>]{0,200}>\s{0,9}<Ontology\s)/,
  },
  { description: 'a script', advice: GENERAL_ADVICE, signature: /^#! ?\// },
  { description: 'a YAML document', advice: 'Convert it to JSON.', signature: /^(?:%YAML|---\r?\n[\w -]{1,80}:\s)/ },
  {
    description: 'a web page',
    advice: 'Download the raw file instead.',
    signature: /^(?:<\?xml[^>]{0,200}>\s{0,9})?<(?:!doctype html|(?:html|table|body)[\s>])/i,
  },
  {
    description: 'an XML office document',
    advice: 'Save it as .xlsx, .ods or .csv.',
    signature: /^<\?xml[^>]{0,200}>\s{0,9}<(?:\?mso-application|Workbook\s|office:document\s)/,
  },
  { description: 'an SVG image', advice: GENERAL_ADVICE, signature: /^(?:<\?xml[^>]{0,200}>\s{0,9})?<svg\s/ },
  {
    description: 'an SQL dump',
    advice: 'Load it into SQLite (sqlite3 data.db < dump.sql), and pass data.db.',
    signature:
      /^(?:(?:--|\/\*|SET |USE |PRAGMA |BEGIN|START |DROP |CREATE (?:DATABASE|SCHEMA) ).*\r?\n|\r?\n){0,200}(?:CREATE TABLE [^,]{1,200}\(|INSERT INTO [^,]{1,200}(?:\(|VALUES))/i,
  },
];

export function createKindError(label: string, description: string, advice = GENERAL_ADVICE): InputError {
  return new InputError(`${label}: this is ${description}, which Querist does not read. ${advice}`);
}

/** Throws if `text`, the start of the file, has the signature of an unsupported kind. */
export function checkTextKind(label: string, text: string): void {
  const kind = TEXT_KINDS.find(({ signature }) => signature.test(text));
  if (kind) throw createKindError(label, kind.description, kind.advice);
}

/** Whether the lines of `text` are sentences, whose only separators are commas before a space. */
export function isProse(text: string): boolean {
  const lines = text.split('\n', MAX_PROSE_LINES).filter((line) => line.trim());
  const isSentence = (line: string): boolean => !/[\t|]|[,;]\S/.test(line) && line.split(' ', 4).length > 3;
  const commaCounts = lines.map((line) => line.split(',').length);
  const usualCount = findMode(commaCounts) ?? 0;
  const isRegular = usualCount > 1 && computeShare(commaCounts, (count) => count === usualCount) >= 0.8;
  return !isRegular && holdsForMost(lines, isSentence) && /\p{Ll}[.!?]\s/u.test(text);
}

export async function createBinaryFileError({ label, head }: Source): Promise<InputError> {
  const { fileTypeFromBuffer } = await import('file-type');
  // `head` may end inside a structure that the detector parses.
  const type = await fileTypeFromBuffer(head).catch(() => undefined);
  if (type?.ext === 'cfb') {
    return createKindError(label, 'an old or locked Office file', 'Save it as .xlsx or .csv, with no password.');
  }
  return createKindError(label, type ? `a binary ${type.ext.toUpperCase()} file (${type.mime})` : 'a binary file');
}

/** `entryNames` are the paths in a ZIP file that holds no workbook; `mediaType` is its OpenDocument type, if any. */
export function createArchiveError(label: string, entryNames: string[], mediaType: string): InputError {
  const hasEntry = (prefix: string): boolean => entryNames.some((name) => name.startsWith(prefix));
  if (hasEntry('word/')) return createKindError(label, 'a Word document', EXPORT_ADVICE);
  if (hasEntry('ppt/')) return createKindError(label, 'a PowerPoint presentation', EXPORT_ADVICE);
  if (hasEntry('xl/workbook.bin')) return createKindError(label, 'a binary Excel workbook', 'Save it as .xlsx.');
  if (hasEntry('Index/Document.iwa')) return createKindError(label, 'an Apple iWork file', 'Export it as .xlsx.');
  const documentType = /opendocument\.([a-z]+)/.exec(mediaType)?.[1];
  if (documentType) return createKindError(label, `an OpenDocument ${documentType} file`, EXPORT_ADVICE);
  return createKindError(label, 'a ZIP archive', 'Unzip it, and pass the files.');
}

export function createExtensionError({ label, extension }: Source): InputError {
  return createKindError(
    label,
    `a .${extension} file`,
    `${GENERAL_ADVICE} If it is a delimited table, pass --input-format csv.`,
  );
}
