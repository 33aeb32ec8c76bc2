import { getLanguage } from './languages.ts';
import { removeQualifier } from './names.ts';
import type { AnswerKey } from './types.ts';

const MIN_COMPACTED_LENGTH = 1_000_000;

function getLastWord(label: string): string {
  const name = removeQualifier(label);
  return getLanguage('en').fold(name.slice(name.lastIndexOf(' ') + 1));
}

/** The answers, mentions and choices of a set, to tell whether a surname identifies one entity. */
export class SurnameIndex {
  /** With duplicates, since most runs never query the index, and hashing every label would slow them. */
  private labels: string[] = [];
  private maxLength = MIN_COMPACTED_LENGTH;
  private counts?: Map<string, number>;

  add({ answers, mentions, choices }: AnswerKey): this {
    for (const { label } of answers) this.labels.push(label);
    for (const { label } of mentions) this.labels.push(label);
    if (choices) for (const { label } of choices) this.labels.push(label);
    if (this.labels.length > this.maxLength) {
      this.labels = [...new Set(this.labels)];
      this.maxLength += this.labels.length;
    }
    this.counts = undefined;
    return this;
  }

  /** Whether another label ends in the same word as `label`, which must have been added. */
  isShared(label: string): boolean {
    if (!this.counts) {
      this.counts = new Map();
      for (const word of [...new Set(this.labels)].map(getLastWord))
        this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    }
    return (this.counts.get(getLastWord(label)) ?? 0) > 1;
  }
}
