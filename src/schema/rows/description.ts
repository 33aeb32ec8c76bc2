// Fills a name template with a row's values, and tests that no other row gives the same text.
import { fold } from '../../common/english/index.ts';
import { formatDate, memoize } from '../../common/index.ts';
import { type Graph, RDF, type Terms } from '../../graph/index.ts';
import type { Labels } from '../labels.ts';
import type { EntityMention } from '../mention.ts';
import type { Predicate } from '../predicate.ts';
import { readCell } from './columns.ts';
import type { RowClass } from './rows.ts';

/** A slot with no predicate stands for the row's own label. */
interface Slot {
  predicate?: Predicate;
  /** It directly follows "the", so a name takes no article and a date is reduced to its year. */
  isAttributive: boolean;
  /** It directly follows "in", so a date is reduced to its month. */
  isPeriod: boolean;
}

export type TemplatePart = string | Slot;

export interface RowDescription {
  text: string;
  isUnique: boolean;
  observation?: EntityMention['observation'];
}

/** A year or a month, which may be stored as text or as a plain number. */
const PERIOD = /^[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?$/;
const MAX_DESCRIPTION_LENGTH = 140;
/** A description may hold another, as an order line's holds its order's. The bound also stops cycles. */
const MAX_NESTING = 3;

/** The season "2011-12" is not December 2011, as "2012-13" beside it shows. */
function holdsPeriods({ statistics }: Predicate, terms: Terms): boolean {
  return statistics.sample.objects.every((literal) => {
    const text = terms.value(literal);
    return PERIOD.test(text) && (text.length === 4 || statistics.objects.length > 12);
  });
}

/** Reduces an ISO date to the precision that `slot` shows. */
function truncateDate(text: string, { isAttributive, isPeriod }: Slot): string {
  const length = isAttributive ? 'YYYY'.length : isPeriod ? 'YYYY-MM'.length : 'YYYY-MM-DD'.length;
  return /^\d{4}-\d\d-\d\d/.test(text) ? text.slice(0, length) : text;
}

export function parseNameTemplate(
  template: string,
  findPredicate: (key: string) => Predicate | undefined,
): TemplatePart[] {
  const pieces = template.split(/\{([^{}]+)\}/);
  return pieces.flatMap((piece, index): TemplatePart | [] => {
    if (index % 2 === 0) return piece || [];
    const precedingText = pieces
      .slice(0, index)
      .filter((_, position) => position % 2 === 0)
      .join('');
    return {
      predicate: findPredicate(piece),
      isAttributive: /(?:^| )the +$/i.test(precedingText),
      isPeriod: /(?:^| )in $/.test(pieces[index - 1]),
    };
  });
}

export class RowDescriber {
  private readonly graph: Graph;
  private readonly labels: Labels;
  private readonly getMention: (predicate: Predicate, node: number) => EntityMention | undefined;
  private readonly getClass: (node: number) => RowClass | undefined;

  constructor(
    graph: Graph,
    labels: Labels,
    getClass: RowDescriber['getClass'],
    getMention: RowDescriber['getMention'],
  ) {
    this.graph = graph;
    this.labels = labels;
    this.getClass = getClass;
    this.getMention = getMention;
  }

  /** Undefined if the row lacks a value that its template needs. */
  describeRow(row: number, rowClass: RowClass): RowDescription | undefined {
    const { parts, kind, namePredicate } = rowClass;
    if (parts.length === 0 || this.exceedsNesting(row, MAX_NESTING)) return undefined;
    const filled = parts.map((part) => (typeof part === 'string' ? { text: part } : this.fillSlot(row, part)));
    if (!filled.every((piece) => piece !== undefined)) return undefined;
    const text = filled.map((piece) => piece.text).join('');
    if (text.length > MAX_DESCRIPTION_LENGTH) return undefined;
    const isUnique =
      filled.every(({ mention }) => !mention || this.graph.terms.isLiteral(mention.id) || mention.isUnique) &&
      this.countSignatures(rowClass).get(this.computeSignature(row, parts)) === 1;
    const [{ mention: subject }] = filled;
    const isObservation = kind !== 'event' && (parts[0] as Slot).predicate === namePredicate;
    const qualifier = /^ ((?:in|on|at|for|during) .+)$/.exec(text.slice(filled[0].text.length))?.[1];
    const observation =
      isObservation && subject?.text === filled[0].text && qualifier ? { subject, qualifier } : undefined;
    return { text, isUnique, observation };
  }

  private exceedsNesting(node: number, depth: number): boolean {
    const parts = this.getClass(node)?.parts;
    if (!parts) return false;
    const getTargets = (part: TemplatePart): number[] => [
      ...((part as Slot).predicate?.forward.getTargets(node) ?? []),
    ];
    return depth === 0 || parts.flatMap(getTargets).some((target) => this.exceedsNesting(target, depth - 1));
  }

  private fillSlot(row: number, slot: Slot): { text: string; mention?: EntityMention } | undefined {
    const { predicate, isAttributive } = slot;
    if (!predicate) {
      const text = this.labels.getLabel(row);
      return text ? { text } : undefined;
    }
    const values = predicate.forward.getTargets(row);
    const mention = values.length === 1 ? this.getMention(predicate, values[0]) : undefined;
    if (!mention) return undefined;
    const { label, value } = mention.answer;
    if (!this.graph.terms.isLiteral(mention.id)) return { text: isAttributive ? label : mention.text, mention };
    if (predicate.phrasing.values === 'time') {
      const date = truncateDate(value, slot);
      return { text: date === value ? label : formatDate(date) };
    }
    return {
      text: PERIOD.test(value) && holdsPeriods(predicate, this.graph.terms) ? formatDate(value) : label,
      mention,
    };
  }

  /** Equal for rows whose descriptions are equal, and much cheaper than a description. */
  private computeSignature(row: number, parts: TemplatePart[]): string {
    const readSlot = (slot: Slot): string =>
      slot.predicate
        ? truncateDate(readCell(this.graph, slot.predicate, row), slot)
        : (this.labels.getLabel(row) ?? '');
    return fold(parts.map((part) => (typeof part === 'string' ? '\0' : readSlot(part))).join(''));
  }

  private readonly countSignatures = memoize(({ classId, parts }: RowClass): Map<string, number> => {
    const { backward, terms } = this.graph;
    const counts = new Map<string, number>();
    for (const row of backward.getNeighbors(classId, terms.findIri(`${RDF}type`))) {
      const signature = this.computeSignature(row, parts);
      counts.set(signature, (counts.get(signature) ?? 0) + 1);
    }
    return counts;
  });
}
