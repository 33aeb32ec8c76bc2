import { UNKNOWN } from './tokens.ts';

/** Maps symbols to ids. Id 0 is the unknown symbol. */
export class Vocabulary {
  private readonly ids: Map<string, number>;
  readonly symbols: string[];

  constructor(symbols: string[]) {
    this.symbols = symbols;
    this.ids = new Map(symbols.map((symbol, id) => [symbol, id]));
  }

  /** Keeps `reserved`, then what was counted at least `minCount` times, most frequent first. */
  static fromCounts(counts: Map<string, number>, minCount: number, reserved: string[] = []): Vocabulary {
    const common = [...counts].filter(([, count]) => count >= minCount).sort((a, b) => b[1] - a[1]);
    return new Vocabulary([...new Set([UNKNOWN, ...reserved, ...common.map(([symbol]) => symbol)])]);
  }

  get size(): number {
    return this.symbols.length;
  }

  id(symbol: string): number {
    return this.ids.get(symbol) ?? 0;
  }
}

export type VocabularyName = 'words' | 'entities' | 'predicates';
