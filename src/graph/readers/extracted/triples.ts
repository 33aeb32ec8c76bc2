// Writes an extracted graph as names, types, links and clues. Weights, degrees and ids are not written.
import { capitalize, createWordSet, isKnown, lookUp } from '../../../common/english/index.ts';
import { createDerivedIri, mintIri } from '../../store/index.ts';
import { findName, removeLeadingName, splitSentences, toQuotable } from '../clues/index.ts';
import type { Reading } from '../reading.ts';
import { toLabel } from '../words.ts';
import { type Clue, extractClue, statesRelationship, toStatement } from './descriptions.ts';
import { type ExtractedGraph, type ExtractedRelationship, removeQuotes } from './elements.ts';
import { CaseRestorer } from './letter-case.ts';
import { SpecificityIndex } from './specificity.ts';

/** The default types of the three extractors, which they assign to whatever fits no other. */
const CATCH_ALL_TYPES =
  createWordSet(`unknown other entity geo event organization organisation concept category data content
  object artifact location method thing item term group technology`);
const DETERMINER = /\b(?:an?|the|his|her|its|their) (?:(?!of |in |to |for |and |with )\S+ )?$/i;
const MAX_NAME_LENGTH = 100;
const MAX_CLUES_PER_ENTITY = 6;

interface Sentence {
  text: string;
  source: string;
  isOpening: boolean;
}

interface Entity {
  node: number;
  name: string;
  type: string;
  source: string;
  /** Of its own description. */
  sentences: Sentence[];
  /** Of its relationships' descriptions. */
  linkSentences: Sentence[];
}

function listSentences({ descriptions, source }: Pick<ExtractedRelationship, 'descriptions' | 'source'>): Sentence[] {
  return descriptions.flatMap((description) =>
    splitSentences(description).map((text, index) => ({ text, source, isOpening: index === 0 })),
  );
}

/** The name, and the name without its article or parenthesis. */
function listNames({ name }: Entity): string[] {
  return [...new Set([name, name.replace(/^the | \([^()]*\)$/gi, '')])];
}

/** An everyday word with a default type and at most one link, such as a story's "Stool", is not worth a question. */
function isIncidental(entity: Entity): boolean {
  const name = listNames(entity).at(-1) as string;
  const isUntyped = CATCH_ALL_TYPES.has(entity.type) || !entity.type;
  return isUntyped && entity.linkSentences.length < 2 && /^\p{L}\p{Ll}+$/u.test(name) && isKnown(name);
}

/** The noun that a question asks with, or the empty string for "What". An extractor often gets other types wrong. */
function selectNoun(type: string, { kind }: Clue): string {
  return type === 'person' || (type === 'organization' && kind === 'subjectOfClause') ? type : '';
}

/** "concluded the case" and "counsel for the petitioner" refer to something that only the source passage names. */
function dependsOnContext({ text }: Clue): boolean {
  return !/ \p{Lu}|\d/u.test(text) && / the \p{Ll}+(?:$|,| (?:who|by|because|and|while|when|to) )/u.test(text);
}

/** The entity's name as `sentence` has it, with its article. */
function findMention(sentence: string, entity: Entity): string | undefined {
  const [span] = listNames(entity).flatMap((name) => findName(sentence, name));
  if (!span) return undefined;
  const [before, after] = [sentence.slice(0, span.start), sentence.slice(span.end)];
  const name = sentence.slice(span.start, span.end).replace(/^The /, 'the ');
  // "Bob" in "Bob Cratchit" and "Christmas" in "the Christmas party" are parts of another name.
  const { noun, verb } = lookUp(/^ (\p{Ll}{3,})/u.exec(after)?.[1] ?? 'of');
  if (noun > 2 * verb || /^ \p{Lu}/u.test(after) || /\b(?!The |An? )\p{Lu}\S* $/u.test(before)) return undefined;
  const isCommonNoun = /^\p{Ll}/u.test(name) && !name.startsWith('the ');
  const hasDeterminer = /\bthe $/i.test(before) || (isCommonNoun && DETERMINER.test(before));
  return hasDeterminer ? `the ${name}` : name;
}

class ExtractedGraphWriter {
  private readonly entities = new Map<string, Entity>();
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  write({ entities, relationships }: ExtractedGraph): void {
    for (const extracted of entities) {
      const entity = this.getEntity(extracted.id, extracted.source);
      entity.type = toLabel(removeQuotes(extracted.type).slice(0, MAX_NAME_LENGTH), true);
      // An entity that only a relationship names has that relationship's description, and no type.
      if (!/^(?:unknown|)$/.test(entity.type))
        for (const sentence of listSentences(extracted)) entity.sentences.push(sentence);
    }
    const links = relationships.map((relationship) => {
      const [from, to] = [relationship.from, relationship.to].map((id) => this.getEntity(id, relationship.source));
      const sentences = listSentences(relationship);
      for (const sentence of sentences) for (const end of [from, to]) end.linkSentences.push(sentence);
      return { from, to, sentences, source: relationship.source };
    });
    const named = [...this.entities.values()].filter(({ name }) => name && name.length <= MAX_NAME_LENGTH);
    this.addEntities(named);
    this.addClues(named);
    for (const { from, to, sentences, source } of links) if (from !== to) this.addLink(from, to, sentences, source);
  }

  private getEntity(id: string, source: string): Entity {
    return this.entities.getOrInsertComputed(id, () => {
      const node = this.reading.builder.iri(mintIri('node', id));
      return { node, name: removeQuotes(id), type: '', source, sentences: [], linkSentences: [] };
    });
  }

  private addEntities(entities: Entity[]): void {
    const { builder, minter, report } = this.reading;
    const listTexts = ({ sentences, linkSentences }: Entity): string[] =>
      [...sentences, ...linkSentences].map(({ text }) => text);
    const restorer = new CaseRestorer(entities.flatMap(listTexts));
    for (const entity of entities) {
      report();
      entity.name = restorer.restore(entity.name, listTexts(entity));
      builder.setSource(entity.source);
      minter.addLabel(entity.node, entity.name);
      if (entity.sentences.length > 0) minter.addType(entity.node, minter.mintTerm('type', entity.type));
    }
  }

  private addClues(entities: Entity[]): void {
    const { builder, report } = this.reading;
    const index = new SpecificityIndex();
    const cluesByEntity = entities.map((entity) => {
      report();
      const names = listNames(entity);
      const aboutEntity = entity.linkSentences.filter(({ text }) => removeLeadingName(text, names) !== undefined);
      return [...entity.sentences, ...aboutEntity].flatMap(
        ({ text, source, isOpening }): (Clue & { source: string })[] => {
          index.add(entity.node, removeLeadingName(text, names) ?? text);
          const clue = extractClue(text, names, isOpening);
          return clue ? [{ ...clue, source }] : [];
        },
      );
    });
    for (const [position, entity] of entities.entries()) {
      if (isIncidental(entity)) continue;
      const clues = cluesByEntity[position]
        .values()
        .filter((clue) => !dependsOnContext(clue) && index.identifies(entity.node, clue.text));
      for (const clue of clues.take(MAX_CLUES_PER_ENTITY)) {
        const predicate = builder.iri(createDerivedIri(clue.kind, selectNoun(entity.type, clue)));
        builder.setSource(clue.source);
        builder.addIds(entity.node, predicate, builder.literal({ value: clue.text }));
      }
    }
  }

  private addLink(from: Entity, to: Entity, sentences: Sentence[], source: string): void {
    const { builder, minter } = this.reading;
    builder.setSource(source);
    builder.addIds(from.node, builder.iri(createDerivedIri('linkedTo')), to.node);
    if (isIncidental(from) || isIncidental(to)) return;
    // With several descriptions, one of them is not the whole answer.
    const statement = sentences.length === 1 ? toStatement(sentences[0].text) : undefined;
    const [first, second] = [from, to].map((entity) => statement && findMention(statement, entity));
    if (
      !statement ||
      !statesRelationship(statement) ||
      !first ||
      !second ||
      [first, second].every((mention) => /^(the )?\p{Ll}+$/u.test(mention)) ||
      findName(first, second).length + findName(second, first).length > 0
    )
      return;
    const link = minter.mintNode('link', ...[from.name, to.name].sort());
    minter.addLabel(link, `${first} and ${second}`);
    minter.addType(link, builder.iri(createDerivedIri('Link')));
    const value = /^\p{Ll}/u.test(statement) ? toQuotable(statement) : capitalize(toQuotable(statement));
    builder.addIds(link, builder.iri(createDerivedIri('relationship')), builder.literal({ value }));
  }
}

export function addExtractedGraph(graph: ExtractedGraph, reading: Reading): void {
  new ExtractedGraphWriter(reading).write(graph);
}
