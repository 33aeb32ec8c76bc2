// The operand of a filter, as a mention. It need not be a term of the graph.
import { joinWords } from '../../common/english/index.ts';
import { formatNumber } from '../../common/index.ts';
import { splitLiteral, type Term } from '../../query/index.ts';
import type { EntityMention, Predicate } from '../../schema/index.ts';

export function isTemporal({ semantics: { valueType } }: Predicate): boolean {
  return valueType === 'date' || valueType === 'year';
}

/** A number in the predicate's scale and unit. A date is shown as its year. */
export function formatQuantity(predicate: Predicate, value: string): string {
  if (isTemporal(predicate)) return String(Number.parseInt(value, 10));
  return joinWords(formatNumber(value, predicate.phrasing.lang), predicate.semantics.scale);
}

export function createThreshold(predicate: Predicate, term: Term): EntityMention {
  const { value, datatype } = splitLiteral(term);
  const label = formatQuantity(predicate, value);
  return {
    id: -1,
    term,
    answer: { value, label, datatype },
    text: isTemporal(predicate) ? label : joinWords(label, predicate.semantics.unit),
    plural: false,
    noun: undefined,
    isPast: false,
    isUnique: true,
    words: [[]],
    folded: '',
    cues: '',
  };
}
