import { SaxesParser } from '@rubensworks/saxes';
import { MAX_NESTING, TOO_DEEP } from '../limits.ts';
import type { Declared, Element, PropertyEdge, PropertyNode, Reader } from '../reading.ts';
import { readTextBlocks } from '../source.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { cleanText, getCellText, parseBracketedItems } from '../values/index.ts';
import { createXmlError, defineEntities } from '../xml.ts';
import { parseDeclaredType } from './declared.ts';
import { resolveTimeZone } from './zoned-time.ts';

/** The attributes in which TinkerPop, APOC, NetworkX and Gephi put a node's kind and an edge's name. */
const KIND_KEYS = ['labelv', 'labels', 'type', 'kind', 'entity_type'];
const RELATION_KEYS = [
  'labele',
  'relation',
  'relationship',
  'predicate',
  'label',
  'edge label',
  'type',
  'interaction',
  'name',
];

interface Key {
  name: string;
  domain: string;
  declared?: Declared;
  fallback?: string;
}

interface OpenTag {
  name: string;
  attributes: Record<string, string>;
  properties: Element['properties'];
}

/** Removes and returns the first of these properties that is there. */
function takeProperty({ properties }: Element, names: string[]): string {
  const keys = [...properties.keys()];
  const [key] = names.flatMap((name) => keys.filter((own) => own.toLowerCase() === name));
  const text = getCellText(properties.get(key)?.cell);
  properties.delete(key);
  return text;
}

function assignKinds(nodes: PropertyNode[]): void {
  // "label" is a kind where nodes share it, and otherwise a name.
  const labels = nodes.flatMap(({ properties }) => properties.get('label')?.cell ?? []);
  const keys = computeDistinctRatio(labels) <= 0.5 ? [...KIND_KEYS, 'label'] : KIND_KEYS;
  for (const node of nodes) {
    const kinds = [...node.labels, takeProperty(node, keys)].flatMap((text) => text.split(':'));
    node.labels = [...new Set(kinds)].filter(Boolean);
  }
}

export const readGraphMl: Reader = async (source, reading) => {
  const parser = new SaxesParser();
  const keys = new Map<string, Key>();
  const nodes: PropertyNode[] = [];
  const open: OpenTag[] = [];
  let text = '';
  const findAncestor = (...names: string[]): OpenTag | undefined => open.findLast(({ name }) => names.includes(name));
  const setProperty = ({ properties }: OpenTag, { name, declared }: Key, stored: string): void => {
    source.expandBy(stored.length);
    const value = cleanText(stored);
    const items = parseBracketedItems(value);
    if (value) properties.set(name, { cell: items ?? resolveTimeZone(value), declared, stored: items ?? stored });
  };

  const closeElement = (tag: OpenTag): void => {
    for (const key of keys.values()) {
      if ([tag.name, 'all'].includes(key.domain) && !tag.properties.has(key.name))
        setProperty(tag, key, key.fallback ?? '');
    }
    const { id = '', labels = '', label = '', source: from = '', target: to = '', directed } = tag.attributes;
    const element = { properties: tag.properties, source: source.name };
    if (tag.name === 'node') return void nodes.push({ ...element, id, labels: [labels] });
    const isUndirected = directed
      ? directed === 'false'
      : findAncestor('graph')?.attributes.edgedefault === 'undirected';
    const edge: PropertyEdge = {
      ...element,
      from,
      to,
      type: takeProperty(element, RELATION_KEYS) || label,
      isUndirected,
    };
    reading.edges.push(edge);
  };

  parser.on('doctype', (doctype) => defineEntities(parser, doctype));
  parser.on('opentag', ({ name, attributes }) => {
    if (open.push({ name, attributes, properties: new Map() }) > MAX_NESTING) throw new Error(`${TOO_DEEP}.`);
    text = '';
    if (name !== 'key') return;
    const { id, for: domain = 'all', 'attr.name': keyName = id, 'attr.type': type = '' } = attributes;
    keys.set(id, { name: keyName, domain, declared: parseDeclaredType(attributes['attr.list'] ?? type) });
  });
  for (const event of ['text', 'cdata'] as const) {
    parser.on(event, (more) => {
      text += more;
    });
  }
  parser.on('closetag', () => {
    const tag = open.pop() as OpenTag;
    const owner = findAncestor('node', 'edge', 'graph', 'key');
    const { key = '' } = tag.attributes;
    if (tag.name === 'node' || tag.name === 'edge') closeElement(tag);
    else if (tag.name === 'data' && owner) setProperty(owner, keys.get(key) ?? { name: key, domain: 'all' }, text);
    // yEd keeps the text that it draws inside its own elements.
    else if (/:(?:Node|Edge)Label$/.test(tag.name) && owner)
      setProperty(owner, { name: 'label', domain: 'all' }, cleanText(text));
    else if (tag.name === 'default')
      Object.assign(keys.get(owner?.attributes.id ?? '') ?? {}, { fallback: cleanText(text) });
    text = '';
  });

  try {
    for await (const { bytes } of readTextBlocks(source)) parser.write(bytes.toString());
    parser.close();
  } catch (error) {
    reading.options.signal?.throwIfAborted();
    throw createXmlError(source, parser.line, error);
  }
  assignKinds(nodes);
  for (const node of nodes) reading.nodes.push(node);
};
