// Annotations on disk, keyed by all of an annotator's input, so that a second run repeats the first without the work.
import { hash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getPackageVersion } from '../common/index.ts';
import type { Annotations } from './annotator.ts';

export class AnnotationCache {
  private readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  private getPath(input: unknown): string {
    return join(this.directory, `${hash('sha256', JSON.stringify([getPackageVersion(), input]))}.json`);
  }

  /** A missing or corrupt file is a cache miss. */
  read(input: unknown): Annotations | undefined {
    try {
      const { checksum, annotations } = JSON.parse(readFileSync(this.getPath(input), 'utf8'));
      return checksum === hash('sha256', JSON.stringify(annotations)) ? annotations : undefined;
    } catch {
      return undefined;
    }
  }

  write(input: unknown, annotations: Annotations): void {
    const path = this.getPath(input);
    const temporaryPath = `${path}.${randomUUID()}.tmp`;
    const checksum = hash('sha256', JSON.stringify(annotations));
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 });
      writeFileSync(temporaryPath, JSON.stringify({ checksum, annotations }));
      renameSync(temporaryPath, path);
    } catch {
      // A read-only cache directory only makes the next run slower.
    }
  }
}
