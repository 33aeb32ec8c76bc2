// The open graph, and the stored ones.
import { signal } from '@preact/signals';
import type { GraphDetail, GraphInfo } from '../server/schemas.ts';
import { Action } from './action.ts';
import { request, requestJson } from './api.ts';
import { createPersistedSignal } from './persisted-signal.ts';

export const graphs = signal<GraphInfo[]>([]);
export const graph = signal<GraphDetail>();
export const lastGraphId = createPersistedSignal('graph', '');
export const loading = new Action();

export async function openGraph(id: string, signal?: AbortSignal): Promise<void> {
  graph.value = await requestJson<GraphDetail>(`graphs/${id}`, { signal });
  lastGraphId.value = id;
}

/** `path` follows the graph's own, such as `/wording`. */
export async function patchGraph(id: string, path: string, body: object): Promise<GraphDetail> {
  const detail = await requestJson<GraphDetail>(`graphs/${id}${path}`, { method: 'PATCH', body, isQueued: true });
  if (graph.value?.id === id) graph.value = detail;
  return detail;
}

export async function deleteGraph(id: string): Promise<void> {
  await request(`graphs/${id}`, { method: 'DELETE' });
  if (graph.value?.id === id) graph.value = undefined;
  graphs.value = await requestJson('graphs');
}
