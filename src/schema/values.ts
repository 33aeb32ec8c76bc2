// How a predicate's literals are shown, and which of them can be trusted in a question.
import { lookUp } from '../common/english/index.ts';
import {
  computeShare,
  createNullTest,
  findMode,
  formatDate,
  formatDuration,
  formatNumber,
  formatYear,
  getLiteralKind,
  isNullMarker,
  type PredicateEntry,
  SCALES,
  type Scale,
} from '../common/index.ts';
import type { Terms } from '../graph/index.ts';
import { getMagnitudeReader } from '../query/index.ts';
import type { ValueKind } from './annotator.ts';
import { createTextFormatter, roundLongFraction } from './display.ts';
import type { Phrasing } from './phrasing/index.ts';
import type { PredicateSemantics } from './semantics.ts';
import { MAX_YEAR } from './vetoes.ts';
import type { InexactLiterals } from './wikibase.ts';

export const MAX_ANSWER_LENGTH = 60;
const MAX_DEFINITION_LENGTH = 400;
const MAX_LEADING_ZERO_SHARE = 0.02;
/** A line break, a URL, a bare zero or a single symbol. */
const UNUSABLE_TEXT = /[\n\r]|^https?:\/\/|^[^\p{L}1-9]$/u;
const ERA_YEAR = /^\D{0,9}\d[\d,]* ?(BCE?|AD|CE)$/;

/** The plural word for a scale: `million`, `millones`. */
function formatScale(scale: Scale, lang = 'en'): string {
  const format = new Intl.NumberFormat(lang, { notation: 'compact', compactDisplay: 'long' });
  return format.format(10 * 1000 ** (SCALES.indexOf(scale) + 1)).replace(/^10\s?/, '');
}

function isYear(text: string): boolean {
  return /^-?\d{1,4}$/.test(text) && Number(text) <= MAX_YEAR && Number(text) !== 0;
}

/** "5000 BC" and "Middle East" did not discover anything. */
function isTimeOrPlace(text: string): boolean {
  const { topic } = lookUp(text.replace(/^(ancient|the) /i, ''));
  return /^\d[\d,]*$/.test(text) || ERA_YEAR.test(text) || topic === 'location' || topic === 'time';
}

/** How most of the sampled objects are stored. */
export function inferValueKind(terms: Terms, sample: number[]): ValueKind {
  const present = sample.filter((term) => !terms.isLiteral(term) || !isNullMarker(terms.value(term).trim()));
  const kind = findMode(
    present.map((term) => (terms.isLiteral(term) ? getLiteralKind(terms.datatype(term), terms.value(term)) : 'entity')),
  );
  if (!kind || kind === 'duration') return 'text';
  // Codes such as "01" and "10" are text, though some look like numbers.
  const hasLeadingZeros = (): boolean =>
    computeShare(present, (term) => /^0\d/.test(terms.value(term))) > MAX_LEADING_ZERO_SHARE;
  return kind === 'number' && hasLeadingZeros() ? 'text' : kind;
}

export interface ValuesOptions {
  entry: PredicateEntry;
  phrasing: Phrasing;
  semantics: PredicateSemantics;
  /** Some of the predicate's objects. */
  sample: number[];
  /** Whether a literal is in another language than the run's. */
  isForeign: (literal: number) => boolean;
  inexactLiterals?: InexactLiterals;
}

/** Reads one predicate's literals. */
export class Values {
  private readonly terms: Terms;
  private readonly options: ValuesOptions;
  private readonly valueLabels: Map<string, string>;
  private readonly nullValues: Set<string>;
  private readonly expectsAgents: boolean;
  private readonly getMagnitude: (literal: number) => number;
  private readonly scaleWord?: string;
  private formatText?: (text: string) => string;
  private isNull?: (text: string) => boolean;

  constructor(terms: Terms, options: ValuesOptions) {
    const { entry, phrasing } = options;
    this.terms = terms;
    this.options = options;
    this.getMagnitude = getMagnitudeReader(terms);
    this.valueLabels = new Map(Object.entries(entry.valueLabels ?? {}));
    this.scaleWord = entry.scale && formatScale(entry.scale, phrasing.lang);
    this.nullValues = new Set(entry.nullValues);
    this.expectsAgents = (phrasing.nouns.object ?? phrasing.role)?.category === 'person';
  }

  /** What a reader sees; undefined for a null value, prose, or a value unlike the predicate's others. */
  getLabel(literal: number): string | undefined {
    const stored = this.terms.value(literal);
    const period = this.options.inexactLiterals?.get(literal);
    if (period) return formatDate(period, this.options.phrasing.lang);
    if (!this.isUsable(literal, stored)) return undefined;
    const text = stored.trim();
    const { phrasing } = this.options;
    const { lang } = phrasing;
    const chosen = this.valueLabels.get(text);
    if (chosen) return chosen;
    if (phrasing.values === 'number') {
      if (phrasing.nominal) return text;
      const number = formatNumber(roundLongFraction(text), lang);
      return this.scaleWord ? `${number} ${this.scaleWord}` : number;
    }
    const kind = getLiteralKind(this.terms.datatype(literal), stored);
    if (phrasing.values === 'time') return kind === 'time' ? formatDate(text, lang) : formatYear(Number(text), lang);
    if (kind === 'duration') return formatDuration(text, lang);
    if (phrasing.values !== 'text') return text;
    this.formatText ??= createTextFormatter(
      this.options.sample.map((term) => this.terms.value(term)),
      this.expectsAgents,
    );
    return this.formatText(text);
  }

  /** A number that orders the literal as SPARQL would; NaN if SPARQL cannot order it, or it has no label. */
  getUsableMagnitude(literal: number): number {
    return this.isUsable(literal, this.terms.value(literal)) ? this.getMagnitude(literal) : Number.NaN;
  }

  private isUsable(literal: number, stored: string): boolean {
    const { phrasing, semantics, sample, isForeign } = this.options;
    if (this.options.inexactLiterals?.has(literal)) return false;
    const text = stored.trim();
    const maxLength = semantics.valueType === 'definition' ? MAX_DEFINITION_LENGTH : MAX_ANSWER_LENGTH;
    if (text.length > maxLength || this.nullValues.has(text) || isForeign(literal)) return false;
    if (this.valueLabels.has(text)) return true;
    this.isNull ??= createNullTest(sample.map((term) => this.terms.value(term).trim()));
    if (this.isNull(text)) return false;
    const kind = getLiteralKind(this.terms.datatype(literal), stored);
    switch (phrasing.values) {
      case 'boolean':
        return kind === 'boolean';
      case 'time':
        return kind === 'time' || isYear(text);
      case 'number':
        return /\d/.test(text) && (kind === 'number' || getLiteralKind('', text) === 'number');
      case 'text':
        if (semantics.valueType === 'entity' && ERA_YEAR.test(text)) return false;
        return !UNUSABLE_TEXT.test(text) && !(this.expectsAgents && isTimeOrPlace(text));
      default:
        return false;
    }
  }
}
