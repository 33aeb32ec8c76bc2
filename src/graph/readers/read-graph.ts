import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, toFileError } from '../../common/index.ts';
import { type Graph, GraphBuilder, openIndex } from '../store/index.ts';
import { assignBaseIris } from './base-iris.ts';
import { selectExtractedFiles, takeExtractedGraph } from './extracted/elements.ts';
import { detectFormat, isGraphFile } from './formats.ts';
import { Minter } from './minting.ts';
import { Ontology } from './ontologies/ontology.ts';
import type { GraphFormat, GraphInput, ReadOptions } from './options.ts';
import { addQualifiedRelations } from './rdf/qualified-relations.ts';
import type { Reader, Reading } from './reading.ts';
import { openSource, type Source } from './source.ts';

const turtle = async (): Promise<Reader> => (await import('./rdf/turtle.ts')).readTurtle;
const nTriples = async (): Promise<Reader> => (await import('./rdf/n-triples.ts')).readNTriples;
const workbook = async (): Promise<Reader> => (await import('./workbooks/workbook.ts')).readWorkbook;
const delimited = async (): Promise<Reader> => (await import('./tables/delimited.ts')).readDelimited;

/** Each parser is loaded when a file needs it. */
const READERS: Record<GraphFormat, () => Promise<Reader>> = {
  turtle,
  trig: turtle,
  ntriples: nTriples,
  nquads: nTriples,
  rdfxml: async () => (await import('./rdf/rdf-xml.ts')).readRdfXml,
  jsonld: async () => (await import('./rdf/json-ld.ts')).readJsonLd,
  csv: delimited,
  tsv: delimited,
  xlsx: workbook,
  ods: workbook,
  parquet: async () => (await import('./tables/parquet.ts')).readParquet,
  json: async () => (await import('./json-records.ts')).readJsonRecords,
  graphml: async () => (await import('./property-graphs/graphml.ts')).readGraphMl,
  obo: async () => (await import('./ontologies/obo.ts')).readObo,
  sqlite: async () => (await import('./database/sqlite.ts')).readSqlite,
};

/** A folder stands for the graph files in it, in the order of their names. */
async function expand(input: GraphInput, notes: string[]): Promise<GraphInput[]> {
  if (typeof input !== 'string' || input === '-') return [input];
  try {
    if (!(await stat(input)).isDirectory()) return [input];
    // Office keeps a lock file beside an open workbook.
    const names = (await readdir(input)).filter((name) => !/^(?:\.|~\$)/.test(name)).sort();
    const extractedFiles = selectExtractedFiles(names);
    if (extractedFiles) return extractedFiles.map((name) => join(input, name));
    const files = names.filter(isGraphFile);
    if (files.length === 0) throw new Error('the folder holds no file with a known extension. Name the files to read.');
    const others = names.filter((name) => !files.includes(name));
    if (others.length > 0) notes.push(`${input}: not read, for want of a known extension: ${others.join(', ')}.`);
    return files.map((name) => join(input, name));
  } catch (error) {
    throw toFileError(input, error);
  }
}

function readIndex({ label, path }: Source, isAlone: boolean): Promise<Graph> {
  if (path && isAlone) return openIndex(path);
  throw new InputError(`${label}: a saved index is opened alone, from an uncompressed file on disk.`);
}

/**
 * Reads RDF, tables and property graphs into one graph.
 *
 * @example
 * const graph = await readGraph(['films.ttl.gz', 'cinemas.csv']);
 */
export async function readGraph(inputs: GraphInput | GraphInput[], options: ReadOptions = {}): Promise<Graph> {
  const builder = new GraphBuilder();
  const report = (): void => {
    options.signal?.throwIfAborted();
    options.onProgress?.('Reading triples', builder.tripleCount);
  };
  const reading: Reading = { builder, minter: new Minter(builder), options, report, sheets: [], nodes: [], edges: [] };
  const { headerRow = 1 } = options;
  if (!Number.isInteger(headerRow) || headerRow < 1) {
    throw new InputError('The header row must be a whole number from 1, such as --header-row 3.');
  }
  const given = [inputs].flat();
  if (given.length === 0) throw new InputError('Name a graph to read: a file, a folder, or - for standard input.');
  const files: GraphInput[] = [];
  for (const input of given) files.push(...(await expand(input, builder.notes)));

  const baseIris = assignBaseIris(files);
  for (const [index, file] of files.entries()) {
    const source = await openSource(file, report, baseIris[index]);
    try {
      const format = await detectFormat(source, options.format);
      if (format === 'index') return await readIndex(source, files.length === 1);
      builder.startFile(source.name);
      await (await READERS[format]())(source, reading);
    } finally {
      await source.close();
    }
  }
  const extracted = takeExtractedGraph(reading);
  if (extracted.entities.length + extracted.relationships.length > 0) {
    (await import('./extracted/triples.ts')).addExtractedGraph(extracted, reading);
  }
  if (reading.sheets.length > 0) (await import('./tables/sheets.ts')).addSheets(reading);
  if (reading.nodes.length + reading.edges.length > 0) {
    (await import('./property-graphs/triples.ts')).addPropertyGraph(reading);
  }
  addQualifiedRelations(reading);
  if (builder.tripleCount === 0) {
    const names = given.map((input) => (typeof input === 'string' ? input : input.name));
    throw new InputError([`${names.join(', ')}: no facts were found.`, ...builder.notes].join(' '));
  }
  options.onProgress?.('Indexing triples', builder.tripleCount);
  const ontology = new Ontology(builder.build(), builder);
  if (!ontology.isMostlyTerms()) return ontology.graph;
  (await import('./ontologies/inferences.ts')).addInferences(ontology);
  return builder.build();
}
