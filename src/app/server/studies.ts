import { hash } from 'node:crypto';
import { type Ballot, type Sample, SCALES, type Scores } from '../../evaluation/rating/index.ts';
import { HttpError } from './http-error.ts';
import { LIMITS } from './limits.ts';
import type { StudyInfo } from './schemas.ts';
import { DocumentStore } from './store.ts';

const SAMPLE_FILE = 'sample.json';
const BALLOT_FILE = /^rater-\w+\.json$/;

/** "Ann" who comes back as "ann" is the same rater. */
export const getRaterKey = (rater: string): string => hash('sha1', rater.normalize().toLowerCase());
const getBallotFileName = (rater: string): string => `rater-${getRaterKey(rater)}.json`;

export interface RaterIdentity {
  rater: string;
  /** A secret of the rater's browser. */
  key?: string;
}

type StoredBallot = Ballot & Pick<RaterIdentity, 'key'>;

function checkScores({ items, criteria }: Sample, item: number, scores: Scores): void {
  if (!items[item]) throw new HttpError(404, 'The study has no such item.');
  const isValid = criteria.every((name) => SCALES[name].points.some(({ score }) => score === scores[name]));
  if (isValid && Object.keys(scores).length === criteria.length) return;
  const scales = criteria.map((name) => `${name} (${SCALES[name].points.map(({ score }) => score).join(', ')})`);
  throw new HttpError(400, `Give one score for each of: ${scales.join(', ')}.`);
}

/** Each study is a sample, and one file of scores for each rater. */
export class Studies {
  readonly store: DocumentStore<StudyInfo>;

  constructor(dataFolder: string) {
    this.store = new DocumentStore(dataFolder, 'studies');
  }

  add(title: string, systems: string[], sample: Sample): Promise<StudyInfo> {
    return this.store.create(async (stored) => {
      await this.store.write(stored.id, SAMPLE_FILE, sample);
      const { criteria, paired, items } = sample;
      return { ...stored, title, systems, criteria, paired, items: items.length };
    });
  }

  async readSample(id: string): Promise<Sample> {
    await this.store.get(id);
    return (await this.store.read<Sample>(id, SAMPLE_FILE)) as Sample;
  }

  /** A ballot that was saved with a `key` opens only with that key. */
  async readBallot(id: string, { rater, key }: RaterIdentity): Promise<StoredBallot> {
    const ballot = (await this.store.read<StoredBallot>(id, getBallotFileName(rater))) ?? { rater, scores: {} };
    if (ballot.key && ballot.key !== key) {
      throw new HttpError(
        409,
        `“${ballot.rater}” has rated in another browser. If that is you, continue there. Otherwise choose another name.`,
      );
    }
    return { ...ballot, key };
  }

  async #listBallotFiles(id: string): Promise<string[]> {
    return (await this.store.listFiles(id)).filter((file) => BALLOT_FILE.test(file));
  }

  async listBallots(id: string): Promise<Ballot[]> {
    const ballots = await Promise.all(
      (await this.#listBallotFiles(id)).map((file) => this.store.read<Ballot>(id, file)),
    );
    return ballots.filter((ballot) => ballot !== undefined).sort((a, b) => a.rater.localeCompare(b.rater));
  }

  rate(id: string, identity: RaterIdentity, item: number, scores: Scores): Promise<void> {
    const { rater } = identity;
    return this.store.runExclusive(id, async () => {
      checkScores(await this.readSample(id), item, scores);
      const files = await this.#listBallotFiles(id);
      if (files.length >= LIMITS.raters && !files.includes(getBallotFileName(rater))) {
        throw new HttpError(409, `The study has ${LIMITS.raters} raters, which is the limit.`);
      }
      const ballot = await this.readBallot(id, identity);
      ballot.scores[item] = scores;
      await this.store.write(id, getBallotFileName(rater), ballot);
    });
  }
}
