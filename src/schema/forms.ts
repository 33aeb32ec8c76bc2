// Which slots each form must and may have.
import type { Forms } from '../common/index.ts';

/** `#Y#` is never required of a boolean's forms, and `#N#` is always optional. */
const SLOTS: Record<keyof Forms, string> = {
  forward: 'X',
  statement: 'XY',
  reverse: 'YN',
  modifier: 'Y',
  objectPhrase: 'X',
  yesNo: 'XY',
  more: '',
  most: '',
  less: '',
  least: '',
};

export const FORM_NAMES = Object.keys(SLOTS) as (keyof Forms)[];

/** A description of the first slot error in `text`. Without `isBoolean`, `#Y#` may be present or absent. */
export function findSlotError(form: keyof Forms, text: string, isBoolean?: boolean): string | undefined {
  const allowed = isBoolean ? SLOTS[form].replace('Y', '') : SLOTS[form];
  const slots = [...text.matchAll(/#(\w+)#/g)].map(([, slot]) => slot);
  const unexpected = slots.find((slot) => slot.length > 1 || !allowed.includes(slot));
  if (unexpected) return `the form "${form}" must not hold #${unexpected}#`;
  const required = [...allowed].filter((slot) => slot === 'X' || (slot === 'Y' && isBoolean === false));
  const missing = required.find((slot) => !slots.includes(slot));
  if (missing) return `the form "${form}" must hold #${missing}#`;
  return new Set(slots).size < slots.length ? `the form "${form}" must hold each slot only once` : undefined;
}
