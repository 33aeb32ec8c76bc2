// Which objects a verb takes, from the sentence frames that WordNet lists for each of its senses.
import { getSenses, readWordNet, type Sense } from './dictionary.ts';

/** The numbers of frames such as "Somebody ----s" and "Something ----s to somebody". */
const WITHOUT_OBJECT = new Set([1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27, 28, 32, 33, 35]);
/** The numbers of frames such as "Somebody ----s somebody". */
const WITH_A_PERSON = new Set([9, 10, 14, 17, 18, 20, 24, 25, 30]);

let verbData: Buffer | undefined;

function listVerbFrames({ offset }: Sense): number[] {
  verbData ??= readWordNet('data.verb');
  const line = verbData.toString('latin1', offset, verbData.indexOf('|', offset));
  return [...line.matchAll(/\+ (\d\d) \w\w /g)].map(([, frame]) => Number(frame));
}

/** The shares of a verb's uses that can take any object, and a person. Nothing for a verb that WordNet lacks. */
export function getTypicalObjects(verb: string): { any: number; person: number } | undefined {
  const senses = getSenses(verb).filter(({ part }) => part === 'verb');
  const weigh = (some: Sense[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const share = (fits: (frame: number) => boolean): number =>
    weigh(senses.filter((sense) => listVerbFrames(sense).some(fits))) / weigh(senses);
  if (!senses.length) return undefined;
  return { any: share((frame) => !WITHOUT_OBJECT.has(frame)), person: share((frame) => WITH_A_PERSON.has(frame)) };
}
