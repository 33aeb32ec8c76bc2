// The validation schema of a lexicon.
import * as z from 'zod';
import {
  CARDINALITIES,
  type Forms,
  LEXICON_VERSION,
  type Lexicon,
  QUESTION_USES,
  ROLES,
  ROW_KINDS,
  SCALES,
  VALUE_TYPES,
} from '../common/index.ts';
import { FORM_NAMES, findSlotError } from './forms.ts';

const MAX_TEXT_LENGTH = 300;
const optionalText = z.string().trim().max(MAX_TEXT_LENGTH);
const text = optionalText.min(1);

const sentence = text.check(({ value, issues }) => {
  const slots: string[] = value.match(/#[XY](?=[#:])/g) ?? [];
  if (/^#[XY](:[\w|]+)?# [^#\s]/.test(value) && new Set(slots).size === slots.length) return;
  const message = `"${value}" must start with #X# or #Y# and a verb, as in "#X# was born in #Y#"`;
  issues.push({ code: 'custom', input: value, message });
});

function findTemplateError({ text: template, asks }: { text: string; asks?: string }): string | undefined {
  const placeholders: string[] = template.match(/#\w+#/g) ?? [];
  const unknown = placeholders.find((placeholder) => !/^#[XY]#$/.test(placeholder));
  const [given, asked] = asks === 'subject' ? ['#Y#', '#X#'] : ['#X#', '#Y#'];
  if (unknown) return `unknown placeholder ${unknown}: use #X# for the subject and #Y# for the object`;
  if (!placeholders.length) return 'a template needs #X# or #Y#';
  return asks && placeholders.includes(asked)
    ? `a template that asks for the ${asks} must hold ${given} and not ${asked}`
    : undefined;
}

const template = z
  .preprocess(
    (value) => (typeof value === 'string' ? { text: value } : value),
    z.strictObject({ text, asks: z.enum(['subject', 'object']).optional() }),
  )
  .check(({ value, issues }) => {
    const message = findTemplateError(value);
    if (message) issues.push({ code: 'custom', input: value, message });
  });

const forms: z.ZodType<Forms> = z.strictObject(
  Object.fromEntries(
    FORM_NAMES.map((form) => [
      form,
      text
        .check(({ value, issues }) => {
          const message = findSlotError(form, value);
          if (message) issues.push({ code: 'custom', input: value, message });
        })
        .optional(),
    ]),
  ),
);

const wordingSchema = z
  .strictObject({
    label: text,
    says: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(sentence)),
    forms,
    templates: z.array(template),
    subject: text,
    object: text,
    noun: text,
    objectRole: text,
    adjectives: z.strictObject({ plain: text, most: text, least: text }),
    unit: optionalText,
    valueLabels: z.record(z.string(), text),
  })
  .partial();

export const predicateSchema = wordingSchema
  .extend({
    languages: z.record(z.string(), wordingSchema),
    role: z.enum(ROLES),
    skip: z.boolean(),
    skipReason: text,
    valueType: z.enum(VALUE_TYPES),
    scale: z.enum(SCALES),
    cardinality: z.enum(CARDINALITIES),
    symmetric: z.boolean(),
    transitive: z.boolean(),
    inverse: z.union([text, z.literal(false)]),
    summable: z.boolean(),
    marksEnd: z.boolean(),
    nullValues: z.array(z.union([z.string(), z.number().transform(String)])),
    excludedUses: z.array(z.enum(QUESTION_USES)),
  })
  .partial();

export const tableSchema = z
  .strictObject({ rowKind: z.enum(ROW_KINDS), noun: text, key: z.array(text), nameTemplate: optionalText })
  .partial();

export const classSchema = z.strictObject({ noun: text, article: z.boolean() }).partial();

export const lexiconSchema: z.ZodType<Lexicon> = z.strictObject({
  version: z
    .literal([1, LEXICON_VERSION], `this release reads lexicons of version 1 and ${LEXICON_VERSION}`)
    .default(LEXICON_VERSION),
  source: z.enum(['user', 'inferred', 'llm']).optional(),
  lang: text.optional(),
  tables: z.record(z.string(), tableSchema).optional(),
  types: z.record(z.string(), z.union([text, classSchema])).optional(),
  predicates: z.record(z.string(), predicateSchema).optional(),
  names: z.record(z.string(), text).optional(),
});
