// Groups paraphrases. The groups depend on no threshold, so they are stored in the records.
import { stemmer } from 'stemmer';
import { createWordSet } from '../common/english/index.ts';
import type { OnProgress } from '../common/index.ts';
import type { Answerer } from './answers/answerer.ts';
import { dot, type Embedder } from './embedder.ts';
import { extractKeywords } from './question-text.ts';
import type { ExploredQuestion } from './record.ts';

const MIN_SIMILARITY = 0.9;
/** A question is compared with this many earlier groups on the same entities, which keeps the time linear. */
const MAX_COMPARED_GROUPS = 200;
const IGNORED_STEMS = new Set([...createWordSet('x i you we it on in with can should there please')].map(stemmer));
const NEGATION = /\b(not|no|never|without|t)\b/;

/** Equal for the same query, or for the same entities and the same content words in the same order. */
function getParaphraseKey({ question, sparql, mentions = [] }: ExploredQuestion, answerer?: Answerer): string {
  if (sparql) return sparql;
  if (!answerer || mentions.length === 0) return extractKeywords(question) || question;
  const stems = extractKeywords(answerer.maskNames(question).join(' ')).split(' ');
  // The position of the name matters in "who beat X" and "who did X beat".
  const isOrdered = mentions.length > 1 || stems[0] === 'who';
  return JSON.stringify([mentions, isOrdered ? stems : stems.filter((stem) => !IGNORED_STEMS.has(stem))]);
}

/** Merges unanswered groups that name the same entities and whose first questions have near-equal embeddings. */
async function mergeSimilarGroups(
  groups: ExploredQuestion[][],
  answerer: Answerer,
  encoder: Embedder,
  onProgress?: OnProgress,
): Promise<void> {
  const mergeable = groups.filter(([{ answered, mentions }]) => !answered && mentions?.length);
  const texts = mergeable.map(([{ question }]) => answerer.maskNames(question).join(' '));
  const vectors = await encoder.embed(texts, onProgress);
  const leadersByTopic = new Map<string, number[]>();
  for (const [index, group] of mergeable.entries()) {
    const topic = JSON.stringify([group[0].mentions, NEGATION.test(texts[index]), texts[index].match(/\d+/g)]);
    const leaders = leadersByTopic.getOrInsert(topic, []);
    const leader = leaders.find((other) => dot(vectors[index], vectors[other]) >= MIN_SIMILARITY);
    if (leader !== undefined) for (const item of group.splice(0)) mergeable[leader].push(item);
    else if (leaders.length < MAX_COMPARED_GROUPS) leaders.push(index);
  }
}

/** Sets `paraphraseOf`, in place, to the most frequent wording of each group of found questions. */
export async function markParaphrases(
  questions: ExploredQuestion[],
  answerer?: Answerer,
  encoder?: Embedder,
  onProgress?: OnProgress,
): Promise<void> {
  const found = questions
    .filter((item) => item.found)
    .sort((a, b) => (b.count ?? 0) - (a.count ?? 0) || (b.fluency ?? 0) - (a.fluency ?? 0));
  const groups = [...Map.groupBy(found, (item) => getParaphraseKey(item, answerer)).values()];
  if (answerer && encoder) await mergeSimilarGroups(groups, answerer, encoder, onProgress);
  for (const [first, ...rest] of groups) for (const item of rest) item.paraphraseOf = first.question;
}
