// The open set, and the stored ones.
import { batch, signal } from '@preact/signals';
import type { Question } from '../../common/index.ts';
import type { Decision, Review } from '../server/decision.ts';
import type { QuestionLine, SetDetail, SetInfo } from '../server/schemas.ts';
import { Action } from './action.ts';
import { readJsonLines, request, requestJson, waitForWrites } from './api.ts';
import { createPersistedSignal } from './persisted-signal.ts';

export const sets = signal<SetInfo[]>([]);
export const set = signal<SetInfo>();
/** As generated. `review` holds the changes to each. */
export const questions = signal<Question[]>([]);
export const review = signal<Review>({});
export const lastSetId = createPersistedSignal('set', '');
export const generating = new Action();
/** The count of the run in progress. */
export const requestedCount = signal(0);

function showSet(info: SetInfo | undefined, generated: Question[] = [], decisions: Review = {}): void {
  batch(() => {
    set.value = info;
    questions.value = generated;
    review.value = decisions;
    if (info) lastSetId.value = info.id;
  });
}

export async function openSet(id: string, signal?: AbortSignal): Promise<void> {
  const { review: decisions, ...info } = await requestJson<SetDetail>(`sets/${id}`, { signal });
  const batches = await Array.fromAsync(readJsonLines<Question>(await request(`sets/${id}/questions`, { signal })));
  showSet(info, batches.flat(), decisions);
}

/** Fetches what another tab has changed, and returns whether the open set's questions were affected. */
export async function refreshSets(): Promise<boolean> {
  await waitForWrites();
  const [info, shownReview] = [set.value, review.value];
  sets.value = await requestJson('sets');
  if (!info || generating.busy.value) return false;
  const detail = sets.value.some(({ id }) => id === info.id) && (await requestJson<SetDetail>(`sets/${info.id}`));
  // This tab has changed the set meanwhile, so the response may be the older state.
  if (set.value !== info || review.value !== shownReview) return false;
  if (!detail) {
    showSet(undefined);
    return true;
  }
  const { review: storedReview, ...storedInfo } = detail;
  const isStale = JSON.stringify(storedReview) !== JSON.stringify(shownReview);
  if (isStale || storedInfo.title !== info.title) showSet(storedInfo, questions.value, storedReview);
  return isStale;
}

export async function deleteSet(id: string): Promise<void> {
  await request(`sets/${id}`, { method: 'DELETE' });
  sets.value = await requestJson('sets');
  await (sets.value.length ? openSet(sets.value[0].id) : showSet(undefined));
}

export async function renameSet(info: SetInfo, title: string): Promise<void> {
  await request(`sets/${info.id}`, { method: 'PATCH', body: { title } });
  set.value = { ...info, title };
  sets.value = await requestJson('sets');
}

async function receiveQuestions(response: Response): Promise<undefined> {
  for await (const lines of readJsonLines<QuestionLine>(response)) {
    questions.value = questions.value.concat(lines.filter((line) => 'id' in line));
    const last = lines.at(-1);
    if (last && 'shortfall' in last && !last.shortfall.found) throw new Error(`No questions: ${last.shortfall.reason}`);
  }
}

export async function generateSet(options: { count: number; graph: string }, signal: AbortSignal): Promise<void> {
  requestedCount.value = options.count;
  const response = await request('sets', { body: options, signal });
  const id = response.headers.get('location')?.split('/').pop() as string;
  showSet(undefined);
  lastSetId.value = id;
  const failure = await receiveQuestions(response).catch((error: Error) => error);
  if (!questions.value.length) throw failure;
  try {
    // After a stop, the server may have stored more questions than had arrived.
    const info = await requestJson<SetInfo>(`sets/${id}`);
    await (info.size === questions.value.length ? showSet(info, questions.value) : openSet(id));
    sets.value = await requestJson('sets');
  } catch (error) {
    throw failure ?? error;
  }
  if (failure) throw failure;
}

export const getQuestionPath = (id: string, setId = set.value?.id): string => `sets/${setId}/questions/${id}`;

/** Returns a function that changes one question of the set that is open now. Its `path` follows the question's own. */
export function createQuestionEditor(id: string): (method: string, path: string, body?: object) => Promise<Decision> {
  const setId = set.peek()?.id;
  return async (method, path, body) => {
    const decision = await requestJson<Decision>(getQuestionPath(id, setId) + path, { method, body, isQueued: true });
    if (set.value?.id === setId) review.value = { ...review.value, [id]: decision };
    return decision;
  };
}

export function countDecisions(status: Decision['status']): number {
  return Object.values(review.value).filter((decision) => decision.status === status).length;
}
