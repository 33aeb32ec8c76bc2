import type { Question } from '../../common/index.ts';

export const formatNumber = (value: number): string => value.toLocaleString('en');

export const formatCount = (count: number, one: string, many = `${one}s`): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const formatTime = (time: string): string =>
  new Date(time).toLocaleString('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

export const joinLabels = (items: { label: string }[]): string => items.map(({ label }) => label).join('; ');

export const splitLines = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** For searching with no regard to case or accents. */
export const foldText = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export function formatAnswers({ answers, correction }: Question): string {
  if (answers.length) return joinLabels(answers);
  return correction ? `False premise. ${correction}` : 'The data does not say.';
}
