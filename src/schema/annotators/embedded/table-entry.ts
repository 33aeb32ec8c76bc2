// Turns the model's choices for one table into a lexicon entry.
import { isKnown, toNoun } from '../../../common/english/index.ts';
import type { TableEntry } from '../../../common/index.ts';
import type { Annotated, ClassSummary } from '../../annotator.ts';
import { MIN_CONFIDENCE } from '../../resolve.ts';
import { UNKNOWN_NOUN } from './labels.ts';
import { classifyTable, type TablePrediction } from './model.ts';
import { createTableSample } from './samples.ts';

/** A noun from the table's own name or headers is safer than one from the model's list. */
const MIN_NOUN_PROBABILITY = { own: 0.005, shared: 0.4 };
/** To replace a reader's noun that is an English word. */
const MIN_REPLACEMENT_PROBABILITY = 0.7;
const MIN_EVENT_PROBABILITY = 0.7;

function selectNoun({ noun, table }: ClassSummary, { nouns, kind }: TablePrediction): string | undefined {
  const [best] = nouns;
  if (noun && isKnown(toNoun(noun).head))
    return best.probability >= MIN_REPLACEMENT_PROBABILITY ? best.noun : undefined;
  if (table?.rowKind === 'observation') return undefined;
  const found = nouns.find(({ probability, isOwn }) => probability >= MIN_NOUN_PROBABILITY[isOwn ? 'own' : 'shared']);
  const isEvent = kind.event >= MIN_EVENT_PROBABILITY || (found && toNoun(found.noun).category === 'event');
  // Unnamed rows need a noun only if they are events.
  return noun || table?.hasNames || isEvent ? found?.noun : undefined;
}

export function createTableEntry(rowClass: ClassSummary, headers: Map<string, string>): Annotated<TableEntry> {
  const prediction = classifyTable(createTableSample(rowClass, headers));
  const noun = selectNoun(rowClass, prediction);
  const probability = prediction.nouns.find((candidate) => candidate.noun === noun)?.probability ?? 0;
  // The other kinds show in the table's keys.
  const rowKind = prediction.kind.event >= MIN_EVENT_PROBABILITY ? 'event' : undefined;
  const confidence = { noun: Math.max(MIN_CONFIDENCE, probability), rowKind: prediction.kind.event };
  return { rowKind, noun: noun === UNKNOWN_NOUN ? undefined : noun, confidence };
}
