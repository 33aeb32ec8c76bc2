// What the views share. The server holds the work; the browser only stores which graph and set are open.
import { signal } from '@preact/signals';
import type { GraphInfo, ServerStatus, SetInfo } from '../server/schemas.ts';
import { requestJson } from './api.ts';
import { graphs, lastGraphId, loading, openGraph } from './graph-state.ts';
import { createPersistedSignal } from './persisted-signal.ts';
import { lastSetId, openSet, sets } from './set-state.ts';
import { token } from './token.ts';

export * from './graph-state.ts';
export * from './set-state.ts';

export const status = signal<ServerStatus>();
const lastOperatorGraphId = createPersistedSignal('own', '');

export const getServerStatus = (): ServerStatus => status.value as ServerStatus;

/** Opens the last graph and set. The operator's graph takes precedence if this browser has not opened it before. */
export async function restoreState(): Promise<void> {
  const serverStatus = await requestJson<ServerStatus>('status');
  token.value = serverStatus.token;
  [graphs.value, sets.value] = await Promise.all([requestJson<GraphInfo[]>('graphs'), requestJson<SetInfo[]>('sets')]);
  const operatorGraph = graphs.value.find(({ origin }) => origin === 'operator');
  const lastGraph = graphs.value.find(({ id }) => id === lastGraphId.value);
  const lastSet = sets.value.find(({ id }) => id === lastSetId.value) ?? sets.value[0];
  const fallback = graphs.value.find(({ id, origin }) => id === lastSet?.graph || origin === 'upload');
  const isNew = operatorGraph && operatorGraph.id !== lastOperatorGraphId.value;
  const initial = (isNew ? operatorGraph : lastGraph) ?? operatorGraph ?? fallback;
  lastOperatorGraphId.value = operatorGraph?.id ?? '';
  await loading.run(() => Promise.all([initial && openGraph(initial.id), lastSet && openSet(lastSet.id)]));
  status.value = serverStatus;
}
