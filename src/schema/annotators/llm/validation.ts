// Checks a language model's entries against the schema summary. What fails is dropped and described, never thrown.
import type * as z from 'zod';
import type { ClassEntry, Forms, Lexicon, PredicateEntry, TableEntry } from '../../../common/index.ts';
import type { Annotations, ClassSummary, PredicateSummary, SchemaSummary } from '../../annotator.ts';
import { KeyIndex } from '../../catalog.ts';
import { FORM_NAMES, findSlotError } from '../../forms.ts';
import { toNameKey } from '../../homonyms.ts';
import { classSchema, predicateSchema, tableSchema } from '../../lexicon-schema.ts';
import { listTemplateColumns } from '../../user-layer.ts';
import { coerceValueType } from '../../vetoes.ts';

export interface ValidatedReply {
  annotations: Required<Pick<Annotations, 'tables' | 'types' | 'predicates'>>;
  /** Each starts with the key of its entry. */
  errors: string[];
}

type ReportError = (message: string) => void;

/** The fields that the prompt asks for. Any other is ignored. */
const predicateFields = predicateSchema.pick({
  role: true,
  valueType: true,
  label: true,
  subject: true,
  object: true,
  unit: true,
  scale: true,
  valueLabels: true,
  nullValues: true,
  symmetric: true,
  transitive: true,
  summable: true,
  marksEnd: true,
  excludedUses: true,
});
const MAX_TEXT_LENGTH = 200;
const MAX_NULL_VALUES = 3;
/** Markup, a URL or a control character, none of which a wording needs. */
const UNSAFE_TEXT = /[<>`\p{Cc}]|:\/\/|www\./u;
/** A code, an abbreviation or an identifier: the only values that may be relabelled. */
const CODED_VALUE = /^.{1,4}$|^[^\p{Ll}]+$|^[^\p{Lu}]+$|_|\p{Ll}\p{Lu}/u;
const QUESTION_FORMS: (keyof Forms)[] = ['forward', 'reverse', 'yesNo'];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isSafeText(value: unknown): boolean {
  return typeof value !== 'string' || (value.length <= MAX_TEXT_LENGTH && !UNSAFE_TEXT.test(value));
}

/** The fields of `raw` that are valid by `schema`. */
function parseFields<Entry>(schema: z.ZodObject, raw: Record<string, unknown>, reportError: ReportError): Entry {
  const fields = Object.entries(schema.shape).flatMap(([field, fieldSchema]) => {
    if (raw[field] === undefined || raw[field] === null || raw[field] === '') return [];
    const { data, error } = fieldSchema.safeParse(raw[field]);
    const isSafe = (isRecord(data) ? Object.values(data) : [data]).every(isSafeText);
    if (!error && isSafe) return [[field, data]];
    reportError(`"${field}" is invalid: ${error?.issues[0].message ?? 'it must be short plain text'}`);
    return [];
  });
  return Object.fromEntries(fields);
}

function validateForms(raw: unknown, isBoolean: boolean, reportError: ReportError): Forms {
  const forms: Forms = {};
  for (const form of FORM_NAMES) {
    const value = isRecord(raw) ? raw[form] : undefined;
    if (typeof value !== 'string' || !value.trim()) continue;
    const isQuestion = QUESTION_FORMS.includes(form);
    const text = isQuestion ? value.trim() : value.trim().replace(/\.$/, '');
    let error = isSafeText(text) ? findSlotError(form, text, isBoolean) : `the form "${form}" must be short plain text`;
    if (isQuestion && !/[?？؟;]$/.test(text)) error ??= `the form "${form}" must end with a question mark`;
    if (error) reportError(error);
    else forms[form] = text;
  }
  return forms;
}

/** "Caldera(s)" may be shown as "caldera". */
function isRespelling(value: string, label: string): boolean {
  return toNameKey(value.replace(/\(\w{1,3}\)/, '')) === toNameKey(label);
}

/** A label may spell out a code or respell a value, but not turn one value into another. */
function validateLabels(
  { valueLabels = {}, valueType }: PredicateEntry,
  { values }: PredicateSummary,
  reportError: ReportError,
): Record<string, string> | undefined {
  const pairs = Object.entries(valueLabels);
  const mayHaveCodes = valueType === 'category' || valueType === 'entity' || valueType === 'text';
  const isUnambiguous = (label: string): boolean =>
    !values.includes(label) && pairs.filter(([, other]) => other === label).length === 1;
  const valid = pairs.filter(
    ([value, label]) =>
      mayHaveCodes && (isRespelling(value, label) || (CODED_VALUE.test(value) && isUnambiguous(label))),
  );
  if (valid.length < pairs.length)
    reportError('"valueLabels" may only give distinct words to the codes of a category, or change their letter case');
  return valid.length ? Object.fromEntries(valid) : undefined;
}

function validatePredicate(
  raw: Record<string, unknown>,
  predicate: PredicateSummary,
  reportError: ReportError,
): PredicateEntry | undefined {
  const entry = parseFields<PredicateEntry>(predicateFields, raw, reportError);
  if (entry.role === 'skip' || raw.skip === true)
    return { role: 'skip', skipReason: 'the language model found it not worth asking about' };
  if (entry.valueType && !coerceValueType(entry.valueType, predicate)) {
    reportError(`valueType "${entry.valueType}" does not fit values that are stored as ${predicate.valueKind}`);
    return undefined;
  }
  const isBoolean = predicate.valueKind === 'boolean';
  const forms = validateForms(raw.forms, isBoolean, reportError);
  const isWorded = forms.statement && (isBoolean ? forms.yesNo : forms.forward);
  if (!isWorded) {
    reportError(`the forms "statement" and "${isBoolean ? 'yesNo' : 'forward'}" are required`);
    return undefined;
  }
  return {
    ...entry,
    // The roles `name` and `qualifier` follow from the table's key.
    role: entry.role === 'answer' ? 'answer' : 'clue',
    forms,
    valueLabels: validateLabels(entry, predicate, reportError),
    // Otherwise a rule would take one from a label such as "population within 5 kilometers".
    unit: entry.unit ?? (entry.valueType && entry.valueType !== 'quantity' ? '' : undefined),
    noun: isBoolean ? undefined : entry.label,
    nullValues: entry.nullValues?.slice(0, MAX_NULL_VALUES),
  };
}

function validateTable(
  raw: Record<string, unknown>,
  table: ClassSummary,
  predicateKeys: KeyIndex,
  reportError: ReportError,
): TableEntry {
  const entry = parseFields<TableEntry>(tableSchema, raw, reportError);
  const isColumn = (column: string): boolean =>
    column === 'name' || predicateKeys.findIris(column).some((iri) => table.predicates.includes(iri));
  const columns = { key: entry.key, nameTemplate: entry.nameTemplate && listTemplateColumns(entry.nameTemplate) };
  for (const field of ['key', 'nameTemplate'] as const) {
    const listed = columns[field];
    if (!listed || (listed.length && listed.every(isColumn))) continue;
    reportError(`"${field}" must use the keys of this table's columns, or "name"`);
    entry[field] = undefined;
  }
  return entry;
}

/** `reply` comes from `parseReply`, so its entries may have any shape. */
export function validateReply(reply: Lexicon, summary: SchemaSummary): ValidatedReply {
  const errors: string[] = [];
  const predicateKeys = new KeyIndex(summary.predicates);
  const validateSection = <Term extends { iri: string; label: string }, Entry>(
    entries: Record<string, unknown> | undefined,
    terms: Term[],
    validate: (raw: Record<string, unknown>, term: Term, reportError: ReportError) => Entry | undefined,
  ): Record<string, Entry> => {
    const keys = new KeyIndex(terms);
    const valid = Object.entries(entries ?? {}).flatMap(([key, raw]) => {
      const reportError: ReportError = (message) => void errors.push(`${JSON.stringify(key.slice(0, 99))}: ${message}`);
      const [iri] = keys.findIris(key);
      const term = terms.find((candidate) => candidate.iri === iri);
      if (!term) reportError('the source has no such key');
      const entry = term && validate(isRecord(raw) ? raw : { noun: raw }, term, reportError);
      return entry ? [[iri, entry]] : [];
    });
    return Object.fromEntries(valid);
  };
  const annotations = {
    tables: validateSection(reply.tables, summary.classes, (raw, table, reportError) =>
      validateTable(raw, table, predicateKeys, reportError),
    ),
    types: validateSection(reply.types, summary.classes, (raw, _type, reportError) =>
      parseFields<ClassEntry>(classSchema, raw, reportError),
    ),
    predicates: validateSection(reply.predicates, summary.predicates, (raw, predicate, reportError) => {
      const entry = validatePredicate(raw, predicate, reportError);
      // Rows cannot be named without the key that their reader determined.
      const isKey = summary.classes.some(({ table }) => table?.key?.includes(predicate.iri));
      return isKey && entry?.role === 'skip' ? { role: 'clue' as const } : entry;
    }),
  };
  return { annotations, errors };
}

const MAX_LISTED_ERRORS = 5;

export function formatErrors(errors: string[]): string {
  const rest = errors.length > MAX_LISTED_ERRORS ? `; and ${errors.length - MAX_LISTED_ERRORS} more` : '';
  return `Parts of the language model's reply were not used: ${errors.slice(0, MAX_LISTED_ERRORS).join('; ')}${rest}.`;
}
