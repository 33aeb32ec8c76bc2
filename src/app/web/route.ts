import { signal } from '@preact/signals';
import { needsToken, token } from './token.ts';

/** The parts of `#/view/id`. */
export const route = signal<string[]>([]);

/** The views for pupils and raters. */
export const PARTICIPANT_VIEWS = ['quiz', 'ballot'];

function readLocation(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) {
    token.value = given;
    needsToken.value = false;
    history.replaceState(null, '', '#/');
  }
  route.value = location.hash.split('/').slice(1).map(encodeURIComponent);
  // A participant may be using the operator's browser, and could otherwise open any view by editing the address.
  if (PARTICIPANT_VIEWS.includes(route.value[0])) token.value = '';
}

export function navigate(path: string): void {
  location.hash = `#/${path}`;
}

readLocation();
addEventListener('hashchange', readLocation);
