// The server's token. A tab keeps its own copy, so that the browser-wide copy can be removed without locking it out.
import { effect, signal } from '@preact/signals';
import { createPersistedSignal } from './persisted-signal.ts';

const browserToken = createPersistedSignal('token', '');
export const token = createPersistedSignal('token', browserToken.value, 'sessionStorage');
export const needsToken = signal(false);

effect(() => {
  browserToken.value = token.value;
});
