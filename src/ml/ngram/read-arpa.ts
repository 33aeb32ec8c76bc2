// The ARPA form: `\data\`, a line `ngram N=COUNT` for each order, then under each `\N-grams:` a line for each n-gram
// with its log probability, its words and perhaps its log back-off weight, and last `\end\`.
import { type LineBlock, lineError, readLineBlocks } from '../../common/index.ts';
import { MAX_NGRAMS, MAX_ORDER, NgramModel } from './model.ts';
import { NONE } from './pair-table.ts';
import { Scanner } from './scanner.ts';
import { extendHighHash, extendLowHash, NgramList, NgramTable } from './table.ts';
import { BEGIN, END, UNKNOWN, Vocabulary } from './vocabulary.ts';

const BACKSLASH = 92;
/** What KenLM gives an unknown word when the file has no `<unk>`. */
const MISSING_UNKNOWN = -100;
/** Past this, a weight would be infinite as a 32-bit float, or soon after in a sum. */
const MAX_BACKOFF = 1e30;

class ArpaParser {
  readonly #vocabulary = new Vocabulary();
  readonly #wordWeights: number[] = [MISSING_UNKNOWN, 0, Number.NaN, 0, Number.NaN, 0];
  readonly #ngrams = new NgramList();
  readonly #scanner = new Scanner();
  readonly #declared: number[] = [];
  #state: 'preamble' | 'body' | 'ended' = 'preamble';
  /** The length of the n-grams being read, and how many there have been of it and of shorter lengths. */
  #length = 0;
  #found = 0;
  #earlier = 0;
  #line = 0;
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  read(block: LineBlock): void {
    const scanner = this.#scanner;
    this.#line = block.firstLine - 1;
    for (scanner.load(block.bytes); scanner.at < scanner.end; scanner.at++) {
      this.#line++;
      if (!scanner.hasField()) continue;
      if (this.#length > 0 && scanner.next !== BACKSLASH) this.#readNgram();
      else this.#readOther();
    }
    block.lineCount = this.#line + 1 - block.firstLine;
  }

  finish(): NgramModel {
    if (this.#state === 'preamble') this.#fail('there is no \\data\\ line. Give a model in the ARPA text form');
    if (this.#state === 'body') this.#fail('there is no \\end\\ line. Is the file cut short?');
    const weights = Float32Array.from(this.#wordWeights);
    if (!(weights[2 * BEGIN] <= 0 && weights[2 * END] <= 0)) this.#fail('the 1-grams must include <s> and </s>');
    const order = this.#declared.length;
    return new NgramModel(order, this.#vocabulary, weights, new NgramTable(this.#ngrams, order));
  }

  #fail(problem: string): never {
    throw lineError(this.path, this.#line, problem);
  }

  #failNgram(): never {
    this.#fail(`expected a log probability of 0 or less, ${this.#length} words, and perhaps a back-off weight`);
  }

  #word(): number {
    const scanner = this.#scanner;
    if (!scanner.hasField()) this.#failNgram();
    const start = scanner.at;
    const known = this.#vocabulary.read(scanner);
    if (known !== NONE) return known;
    scanner.at = start;
    const word = scanner.text();
    if (word === '<UNK>') return UNKNOWN;
    return this.#length === 1 ? this.#vocabulary.add(word) : this.#fail(`"${word}" is not among the 1-grams`);
  }

  #readNgram(): void {
    const probability = this.#scanner.number();
    let word = UNKNOWN;
    let low = 0;
    let high = 0;
    for (let i = 0; i < this.#length; i++) {
      word = this.#word();
      low = extendLowHash(low, word);
      high = extendHighHash(high, word);
    }
    const given = this.#scanner.hasField() ? this.#scanner.number() : 0;
    if (this.#scanner.hasField() || !(probability <= 0 && Math.abs(given) < MAX_BACKOFF)) this.#failNgram();
    const backoff = this.#length < this.#declared.length ? given : 0;
    if (++this.#found + this.#earlier > MAX_NGRAMS) this.#fail(`a model may have ${MAX_NGRAMS} n-grams at most`);
    if (this.#length > 1) this.#ngrams.add(low, high, probability, backoff);
    else this.#wordWeights.splice(2 * word, 2, probability, backoff);
  }

  #readOther(): void {
    const first = this.#scanner.text();
    let text = first;
    while (this.#scanner.hasField()) text += this.#scanner.text();
    if (this.#state === 'ended') return;
    if (this.#state === 'preamble') {
      if (first === '\\data\\') this.#state = 'body';
    } else if (first.startsWith('\\')) this.#readHeading(first);
    else this.#readCount(text);
  }

  #readCount(text: string): void {
    const [, length, count] = /^ngram(\d+)=(\d+)$/.exec(text) ?? [];
    const expected = this.#declared.length + 1;
    if (Number(length) !== expected) this.#fail(`expected "ngram ${expected}=COUNT" or \\1-grams:`);
    if (expected > MAX_ORDER) this.#fail(`the order may be ${MAX_ORDER} at most`);
    this.#declared.push(Number(count));
  }

  #readHeading(heading: string): void {
    const declared = this.#declared[this.#length - 1] ?? 0;
    if (this.#found !== declared) {
      this.#fail(`the header promises ${declared} ${this.#length}-grams, but there are ${this.#found}`);
    }
    const expected = this.#length < this.#declared.length ? `\\${this.#length + 1}-grams:` : '\\end\\';
    if (heading !== expected) this.#fail(`expected ${expected}`);
    if (heading === '\\end\\') this.#state = 'ended';
    this.#length = this.#state === 'ended' ? 0 : this.#length + 1;
    this.#earlier += this.#found;
    this.#found = 0;
  }
}

/** Reads a model in the ARPA form, which may be `.gz`. */
export async function readArpa(path: string): Promise<NgramModel> {
  const parser = new ArpaParser(path);
  for await (const block of readLineBlocks(path)) parser.read(block);
  return parser.finish();
}
