import type { Question } from '../../common/index.ts';
import type { SparqlClient } from '../../common/sparql/index.ts';
import type { Profile } from '../../schema/index.ts';
import type { QueryInstance } from '../instances/index.ts';
import type { Sample, Snapshot } from './sample.ts';
import type { EndpointStatistics } from './statistics.ts';

/** A question that is right in the sample, and has yet to be confirmed on the server. */
export interface UnverifiedQuestion {
  question: Question;
  instance: QueryInstance;
}

/** The profile is the snapshot's; the sample may have grown since. */
export interface CheckContext extends Snapshot {
  client: SparqlClient;
  sample: Sample;
  profile: Profile;
  statistics: EndpointStatistics;
}

/** Returns the questions that pass. */
export type Check = (questions: UnverifiedQuestion[], context: CheckContext) => Promise<UnverifiedQuestion[]>;
