import { type Fact, hashText, InputError, type Level, mix, Random } from '../../common/index.ts';
import { CRITERIA, type Criterion } from './criteria.ts';

/** What a rater sees. */
export interface VisibleFields {
  question: string;
  facts?: Fact[];
  answers?: string[];
  level?: Level;
}

/** Entries of different systems that share a key were written for the same input. */
export interface Entry extends VisibleFields {
  key: string;
}

export interface System {
  name: string;
  entries: Entry[];
}

export interface Item extends VisibleFields {
  /** Its index after shuffling, which is independent of its system. */
  id: number;
  system: string;
}

export interface Sample {
  items: Item[];
  criteria: Criterion[];
  /** Every system is judged on the same inputs. */
  paired: boolean;
}

export interface SampleOptions {
  /** Questions from each system, or as many as the smallest has. */
  size: number;
  seed: number;
  /** By default, all that every system can be judged on. */
  criteria?: readonly Criterion[];
}

const REQUIRED_FIELDS: Partial<Record<Criterion, keyof VisibleFields>> = { semantics: 'facts', difficulty: 'level' };

function chooseCriteria(systems: System[], requested?: readonly Criterion[]): Criterion[] {
  return CRITERIA.filter((criterion) => {
    if (requested && !requested.includes(criterion)) return false;
    const field = REQUIRED_FIELDS[criterion];
    const incompleteSystem = field && systems.find(({ entries }) => entries.some((entry) => !entry[field]));
    if (incompleteSystem && requested) {
      throw new InputError(
        `To rate ${criterion}, each question needs its ${field}, which "${incompleteSystem.name}" lacks.`,
      );
    }
    return !incompleteSystem;
  });
}

/** Draws equally from each system and shuffles. A field is shown for all items or for none, so that it cannot identify a system. */
export function drawSample(systems: System[], options: SampleOptions): Sample {
  for (const [index, { name, entries }] of systems.entries()) {
    if (!entries.length) throw new InputError(`"${name}" has no questions.`);
    if (systems.findIndex((other) => other.name === name) < index) {
      throw new InputError(`Two systems are called "${name}". Give each a name of its own.`);
    }
  }
  const random = new Random(options.seed);
  const size = Math.min(options.size, ...systems.map(({ entries }) => entries.length));
  const byKey = systems.map(({ entries }) => new Map(entries.map((entry) => [entry.key, entry])));
  const shared = random.shuffle([...byKey[0].keys()].filter((key) => byKey.every((entries) => entries.has(key))));
  const paired = systems.length > 1 && shared.length >= size;
  const drawn = systems.map(({ name, entries }, index) => ({
    name,
    entries: paired
      ? shared.slice(0, size).map((key) => byKey[index].get(key) as Entry)
      : random.shuffle([...entries]).slice(0, size),
  }));

  const criteria = chooseCriteria(drawn, options.criteria);
  const pool = random.shuffle(drawn.flatMap(({ name, entries }) => entries.map((entry) => ({ name, entry }))));
  const allHaveAnswers = pool.every(({ entry }) => entry.answers);
  const items = pool.map(({ name, entry: { question, facts, answers, level } }, id) => ({
    id,
    system: name,
    question,
    ...(criteria.includes('semantics') && { facts }),
    ...(criteria.includes('difficulty') && { level }),
    ...(allHaveAnswers && { answers }),
  }));
  return { items, criteria, paired };
}

/** The items without their systems, in an order of the rater's own, so that order effects cancel out. */
export function blindItems({ items }: Sample, rater: string): Omit<Item, 'system'>[] {
  return new Random(mix(hashText(rater), items.length)).shuffle(items.map(({ system: _hidden, ...shown }) => shown));
}
