// Reads the OBO flat file format (1.2 and 1.4) as the triples of its standard mapping to OWL.
import { splitLines } from '../../../common/index.ts';
import { type GraphBuilder, OBO, OBO_IN_OWL, OWL, RDF, RDFS, XSD } from '../../store/index.ts';
import type { Reader } from '../reading.ts';
import { createLineError, readTextBlocks } from '../source.ts';

const MAX_OBO_LINE_BYTES = 2 ** 20;

const STANZA_CLASSES = new Map([
  ['Term', `${OWL}Class`],
  ['Typedef', `${OWL}ObjectProperty`],
  ['Instance', `${OWL}NamedIndividual`],
]);
const TEXT_TAGS = new Map([
  ['name', `${RDFS}label`],
  ['def', `${OBO}IAO_0000115`],
  ['comment', `${RDFS}comment`],
]);
const LINK_TAGS = new Map([
  ['disjoint_from', `${OWL}disjointWith`],
  ['equivalent_to', `${OWL}equivalentClass`],
  ['inverse_of', `${OWL}inverseOf`],
  ['instance_of', `${RDF}type`],
  ['domain', `${RDFS}domain`],
  ['range', `${RDFS}range`],
]);
const FLAG_TAGS = new Map([
  ['is_transitive', `${OWL}TransitiveProperty`],
  ['is_symmetric', `${OWL}SymmetricProperty`],
  ['is_functional', `${OWL}FunctionalProperty`],
  ['is_metadata_tag', `${OWL}AnnotationProperty`],
]);
const SYNONYM_SCOPES = ['Exact', 'Broad', 'Narrow'];
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', W: ' ' };

interface Stanza {
  kind: string;
  line: number;
  clauses: [tag: string, value: string][];
}

/** A clause's quoted or plain text, what follows the closing quote, and its `{...}` modifiers. */
function parseValue(value: string): { text: string; rest: string; modifiers: string } {
  const isQuoted = value.startsWith('"');
  let text = '';
  let index = Number(isQuoted);
  for (; index < value.length; index++) {
    const character = value[index];
    const startsSuffix = value[index - 1] === ' ' && /^(?:!|\{[\w:/.#-]+=)/.test(value.slice(index, index + 100));
    if (isQuoted ? character === '"' : startsSuffix) break;
    text += character === '\\' ? (ESCAPES[value[++index]] ?? value.charAt(index)) : character;
  }
  const rest = value.slice(index + Number(isQuoted)).trim();
  return { text: text.trim(), rest, modifiers: rest.startsWith('{') ? rest : '' };
}

class OboWriter {
  private readonly builder: GraphBuilder;
  private readonly prefixes = new Map<string, string>();
  private ontologyName = 'ontology';
  private blankCount = 0;

  constructor(builder: GraphBuilder) {
    this.builder = builder;
  }

  readHeaderClause(tag: string, value: string): void {
    const [first, second] = value.split(/\s+/);
    if (tag === 'ontology') this.ontologyName = first;
    else if (tag === 'idspace' && second) this.prefixes.set(first, second);
  }

  addStanza({ kind, line, clauses }: Stanza, id: string, sourceName: string): void {
    const { builder } = this;
    const node = this.resolveId(id);
    const intersection: number[] = [];
    const union: number[] = [];
    builder.setSource(`${sourceName}, line ${line}`);
    this.add(node, `${RDF}type`, builder.iri(STANZA_CLASSES.get(kind) as string));
    for (const [tag, value] of clauses) {
      const { text, rest, modifiers } = parseValue(value);
      const [first, second] = text.split(/\s+/);
      // A general class axiom, or a cardinality of 0, does not hold of every member of the class.
      if (!text || /gci_|(?:\b|max)cardinality="?0/i.test(modifiers)) continue;
      const [textPredicate, linkPredicate, flagClass] = [TEXT_TAGS, LINK_TAGS, FLAG_TAGS].map((tags) => tags.get(tag));
      const createOperand = (): number =>
        second ? this.addRestriction(first, second, /all_only="?true/.test(modifiers)) : this.resolveId(first);
      if (textPredicate) this.add(node, textPredicate, builder.literal({ value: text }));
      else if (linkPredicate) this.add(node, linkPredicate, this.resolveId(first));
      else if (flagClass && text === 'true') this.add(node, `${RDF}type`, builder.iri(flagClass));
      else if (tag === 'is_a') {
        this.add(node, `${RDFS}sub${kind === 'Typedef' ? 'Property' : 'Class'}Of`, this.resolveId(first));
      } else if (tag === 'is_obsolete' && text === 'true') {
        this.add(node, `${OWL}deprecated`, builder.literal({ value: 'true', datatype: `${XSD}boolean` }));
      } else if (tag.endsWith('synonym')) {
        const stated = (tag === 'synonym' ? rest : tag).toLowerCase();
        const scope = SYNONYM_SCOPES.find((name) => stated.startsWith(name.toLowerCase())) ?? 'Related';
        this.add(node, `${OBO_IN_OWL}has${scope}Synonym`, builder.literal({ value: text }));
      } else if (tag === 'relationship' && second) {
        if (kind === 'Term') this.add(node, `${RDFS}subClassOf`, createOperand());
        else builder.addIds(node, this.resolveId(first), this.resolveId(second));
      } else if (tag === 'intersection_of') intersection.push(createOperand());
      else if (tag === 'union_of') union.push(createOperand());
    }
    this.addEquivalence(node, 'intersectionOf', intersection);
    this.addEquivalence(node, 'unionOf', union);
  }

  private resolveId(id: string): number {
    const colon = id.indexOf(':');
    if (colon < 0) return this.builder.iri(`${OBO}${this.ontologyName}#${id}`);
    if (id.startsWith('//', colon + 1)) return this.builder.iri(id);
    const prefix = id.slice(0, colon);
    const namespace = this.prefixes.get(prefix) ?? (prefix === 'owl' ? OWL : `${OBO}${prefix}_`);
    return this.builder.iri(namespace + id.slice(colon + 1));
  }

  private add(subject: number, predicate: string, object: number): void {
    this.builder.addIds(subject, this.builder.iri(predicate), object);
  }

  private createBlankNode(): number {
    return this.builder.blankNode(String(this.blankCount++));
  }

  private addRestriction(property: string, filler: string, isUniversal: boolean): number {
    const node = this.createBlankNode();
    this.add(node, `${RDF}type`, this.builder.iri(`${OWL}Restriction`));
    this.add(node, `${OWL}onProperty`, this.resolveId(property));
    this.add(node, `${OWL}${isUniversal ? 'all' : 'some'}ValuesFrom`, this.resolveId(filler));
    return node;
  }

  private addEquivalence(node: number, operator: string, operands: number[]): void {
    if (operands.length < 2) return;
    let list = this.builder.iri(`${RDF}nil`);
    for (const operand of operands.toReversed()) {
      const cell = this.createBlankNode();
      this.add(cell, `${RDF}first`, operand);
      this.add(cell, `${RDF}rest`, list);
      list = cell;
    }
    const expression = this.createBlankNode();
    this.add(expression, OWL + operator, list);
    this.add(node, `${OWL}equivalentClass`, expression);
  }
}

export const readObo: Reader = async (source, { builder }) => {
  const writer = new OboWriter(builder);
  let stanza: Stanza | undefined;
  const flushStanza = (): void => {
    if (!stanza || !STANZA_CLASSES.has(stanza.kind)) return;
    const id = parseValue(stanza.clauses.find(([tag]) => tag === 'id')?.[1] ?? '').text;
    if (!id) throw createLineError(source, stanza.line, `the [${stanza.kind}] stanza has no id.`);
    writer.addStanza(stanza, id, source.name);
  };
  for await (const block of readTextBlocks(source, MAX_OBO_LINE_BYTES)) {
    for (const [offset, rawLine] of splitLines(block).entries()) {
      const [text, line] = [rawLine.trim(), block.firstLine + offset];
      if (!text || text.startsWith('!')) continue;
      const kind = /^\[(\w+)\]/.exec(text)?.[1];
      const tag = /^[\w-]+(?=:)/.exec(text)?.[0];
      if (kind) {
        flushStanza();
        stanza = { kind, line, clauses: [] };
      } else if (!tag) throw createLineError(source, line, 'expected "tag: value" or a stanza header such as [Term].');
      else if (stanza) stanza.clauses.push([tag, text.slice(tag.length + 1).trim()]);
      else writer.readHeaderClause(tag, text.slice(tag.length + 1).trim());
    }
  }
  flushStanza();
};
