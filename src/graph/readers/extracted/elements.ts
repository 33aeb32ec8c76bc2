// Recognizes the output of Microsoft GraphRAG (tables) and of LightRAG and nano-graphrag (GraphML).
import { holdsForMost } from '../../../common/index.ts';
import { checkCells, MAX_TABLE_CELLS } from '../limits.ts';
import type { Element, Reading, Sheet } from '../reading.ts';
import { getCellText } from '../values/index.ts';

interface Described {
  descriptions: string[];
  /** The ids of the text chunks that it was extracted from, or else its file. */
  source: string;
}

export interface ExtractedEntity extends Described {
  /** As the source has it, which may be in quotes. Relationships refer to it. */
  id: string;
  type: string;
}

export interface ExtractedRelationship extends Described {
  from: string;
  to: string;
}

export interface ExtractedGraph {
  entities: ExtractedEntity[];
  relationships: ExtractedRelationship[];
}

type Fields = (name: string) => string;

const SEPARATOR = '<SEP>';
const LIGHT_RAG_GRAPH = 'graph_chunk_entity_relation.graphml';
const GRAPH_RAG_TABLE = /^(?:create_final_)?(entities|relationships|text_units)\.parquet$/;

/** In a GraphRAG or LightRAG output directory, the files that hold the graph. Otherwise undefined. */
export function selectExtractedFiles(names: string[]): string[] | undefined {
  if (names.includes(LIGHT_RAG_GRAPH)) return [LIGHT_RAG_GRAPH];
  const tables = names.filter((name) => GRAPH_RAG_TABLE.test(name));
  return tables.length >= 3 ? tables.filter((name) => !name.includes('text_units')) : undefined;
}

export function removeQuotes(text: string): string {
  return text.trim().replace(/^"|"$/g, '').trim();
}

function toDescribed(getField: Fields, file: string): Described {
  const chunkIds = (getField('source_id') || getField('text_unit_ids')).replaceAll(SEPARATOR, ' ').match(/[\w-]+/g);
  return {
    descriptions: [...new Set(getField('description').split(SEPARATOR).map(removeQuotes))].filter(Boolean),
    source: [...new Set(chunkIds ?? [file])].join(', '),
  };
}

function getHeader(sheet: Sheet): string[] {
  let header: string[] = [];
  sheet.forEachRow((cells) => {
    header = cells.map(getCellText);
    return false;
  });
  return header;
}

function mapRows<Row>(sheet: Sheet, header: string[], convert: (getField: Fields) => Row): Row[] {
  const rows: Row[] = [];
  sheet.forEachRow((cells) => {
    checkCells(sheet.label, rows.length * header.length, MAX_TABLE_CELLS);
    return rows.push(convert((name) => getCellText(cells[header.indexOf(name)]))) > 0;
  });
  return rows.slice(1);
}

function takeTables(reading: Reading): ExtractedGraph {
  const headers = new Map(reading.sheets.map((sheet) => [sheet, getHeader(sheet)]));
  const selectSheets = (...columns: string[]): [Sheet, string[]][] =>
    [...headers].filter(([, header]) => columns.every((column) => header.includes(column)));
  const entities = selectSheets('description', 'text_unit_ids', 'type').flatMap(([sheet, header]) =>
    mapRows(sheet, header, (get) => ({
      ...toDescribed(get, sheet.source),
      id: get('title') || get('name'),
      type: get('type'),
    })),
  );
  const relationships = selectSheets('description', 'text_unit_ids', 'source', 'target').flatMap(([sheet, header]) =>
    mapRows(sheet, header, (get) => ({ ...toDescribed(get, sheet.source), from: get('source'), to: get('target') })),
  );
  if (entities.length + relationships.length > 0) {
    // Communities, reports, documents and text units have these columns too, and hold no facts.
    const taken = new Set(
      [...selectSheets('human_readable_id'), ...selectSheets('text_unit_ids')].map(([sheet]) => sheet),
    );
    reading.sheets = reading.sheets.filter((sheet) => !taken.has(sheet));
  }
  return { entities, relationships };
}

function takeElements(reading: Reading): ExtractedGraph {
  const isExtracted = ({ properties }: Element): boolean =>
    properties.has('description') && properties.has('source_id');
  const edgesByFile = Map.groupBy(reading.edges, ({ source }) => source);
  const files = new Set(
    [...Map.groupBy(reading.nodes, ({ source }) => source)]
      .filter(
        ([file, nodes]) => holdsForMost(nodes, isExtracted) && holdsForMost(edgesByFile.get(file) ?? [], isExtracted),
      )
      .map(([file]) => file),
  );
  const isTaken = ({ source }: Element): boolean => files.has(source);
  const describe = ({ properties, source }: Element): Described =>
    toDescribed((name) => getCellText(properties.get(name)?.cell), source);
  const entities = reading.nodes
    .filter(isTaken)
    .map((node) => ({ ...describe(node), id: node.id, type: node.labels[0] ?? '' }));
  const relationships = reading.edges
    .filter(isTaken)
    .map((edge) => ({ ...describe(edge), from: edge.from, to: edge.to }));
  reading.nodes = reading.nodes.filter((node) => !isTaken(node));
  reading.edges = reading.edges.filter((edge) => !isTaken(edge));
  return { entities, relationships };
}

/** Removes the sheets, nodes and edges of extracted graphs from `reading`. */
export function takeExtractedGraph(reading: Reading): ExtractedGraph {
  const parts = [takeTables(reading), takeElements(reading)];
  return {
    entities: parts.flatMap(({ entities }) => entities),
    relationships: parts.flatMap(({ relationships }) => relationships),
  };
}
