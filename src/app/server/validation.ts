// Validation errors as plain sentences, since the page shows them to people.
import type * as z from 'zod';
import { InputError } from '../../common/index.ts';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
};

function formatBound(origin: string, relation: string, bound: number | bigint): string {
  if (origin === 'string') return `must have ${relation} ${bound} characters`;
  return origin === 'array' ? `must have ${relation} ${bound} items` : `must be ${relation} ${bound}`;
}

/** The predicate of a sentence whose subject is the invalid field. */
export function describeIssue(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'too_small':
      if (issue.minimum === 1 && ['string', 'array'].includes(issue.origin)) return 'must not be empty';
      return formatBound(issue.origin, issue.inclusive ? 'at least' : 'more than', issue.minimum);
    case 'too_big':
      return formatBound(issue.origin, issue.inclusive ? 'at most' : 'less than', issue.maximum);
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${TYPE_NAMES[issue.expected] ?? 'an object'}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `has an unknown field, “${issue.keys[0]}”`;
    default:
      return 'is not in the expected form';
  }
}

export function parseRequestData<Schema extends z.ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const result = schema.safeParse(data, { error: describeIssue });
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  const field = path.findLast((key) => typeof key === 'string');
  const separator = /^(?:must|is|has) /.test(message) ? '' : ':';
  throw new InputError(`${field ? `“${field}”` : 'The request'}${separator} ${message}.`);
}
