// Finds nodes by label. A server's index matches exactly, so each usual spelling is looked up in it. That cannot find
// "Los Ángeles" from "Los Angeles", so where the server's names are few enough, it scans them all instead.

import {
  type BatchResult,
  COMMON_LABEL_PREDICATES,
  type SparqlClient,
  selectInBatches,
} from '../../common/sparql/index.ts';
import { XSD } from '../../graph/index.ts';
import { toNameKey } from '../../schema/index.ts';
import { formatIriList, toIri } from './terms.ts';

const LABEL_PREDICATES = [...COMMON_LABEL_PREDICATES, 'http://www.w3.org/2004/02/skos/core#altLabel'];
/** Given some hundreds more, Virtuoso stops using its index and takes many seconds. */
const LITERALS_PER_REQUEST = 180;
const NAMES_PER_SCAN = 100;
/** Such a name is in another script than the Latin, which a scan cannot tell apart. */
const OTHER_SCRIPT = /[^ -~]{3}|^[^a-z]*$/i;

export interface LabelConfig {
  /** In addition to LABEL_PREDICATES. */
  predicates: string[];
  /** The empty string selects literals with no language tag. */
  languages: string[];
  /** The server has few enough labels to scan. */
  mayScan?: boolean;
}

/** A pattern that binds `?s` and `?name` to each name on the server. */
export function buildLabelPattern(predicates: string[]): string {
  return `VALUES ?p { ${formatIriList([...new Set([...predicates, ...LABEL_PREDICATES])])} } ?s ?p ?name`;
}

function listSpellings(name: string): string[] {
  const bare = name.replace(/^the /i, '');
  const forms = [
    bare,
    bare.normalize('NFD').replace(/\p{M}/gu, ''),
    bare.replaceAll('-', ' '),
    bare.replaceAll(' ', '-'),
    bare.replace(/ (\p{L})/gu, (_, letter: string) => letter.toLowerCase()),
    bare.replace(/[.,!?]/g, ''),
  ];
  const lower = bare.toLowerCase();
  const cased = [/^./u, /(?<=^|[ -])\p{L}/gu].map((first) => lower.replace(first, (letter) => letter.toUpperCase()));
  return [...new Set([name, ...forms, `The ${bare}`, lower, bare.toUpperCase(), ...cased])];
}

function lookUpNames(
  client: SparqlClient,
  names: string[],
  { predicates, languages }: LabelConfig,
): Promise<BatchResult<string>[]> {
  // To Virtuoso, text that is typed as a string differs from text that is not.
  const suffixes = languages.flatMap((language) => (language ? `@${language}` : ['', `^^<${XSD}string>`]));
  const listLiterals = (name: string): string[] =>
    listSpellings(name).flatMap((spelling) => suffixes.map((ending) => JSON.stringify(spelling) + ending));
  const naming = formatIriList([...new Set([...predicates, ...LABEL_PREDICATES])], ', ');
  const size = Math.ceil((LITERALS_PER_REQUEST * names.length) / names.flatMap(listLiterals).length);
  return selectInBatches(client, names, size, (batch) => ({
    where: `VALUES ?name { ${batch.flatMap(listLiterals).join(' ')} } ?s ?p ?name FILTER(?p IN (${naming}))`,
    variables: ['s', 'name'],
  }));
}

/** Servers agree on regular expressions only in ASCII. So any other character becomes `_`, which matches any letter. */
function scanNames(
  client: SparqlClient,
  names: string[],
  { predicates, languages }: LabelConfig,
): Promise<BatchResult<string>[]> {
  const masked = 'REPLACE(LCASE(REPLACE(STR(?name), "[^ -~]", "_")), "[^a-z0-9_]", "")';
  // The further `_` is a combining accent or a curly apostrophe.
  const buildNamePattern = (name: string): string =>
    toNameKey(name)
      .replace(/[^ -~]/gu, '_')
      .replace(/[^a-z\d_]/g, '')
      .replace(/./g, '($&|_)_?');
  const tags = languages.map((tag) => JSON.stringify(tag)).join(', ');
  return selectInBatches(client, names, NAMES_PER_SCAN, (batch) => ({
    where:
      `${buildLabelPattern(predicates)} FILTER(LCASE(LANG(?name)) IN (${tags}) && !REGEX(STR(?name), "[^ -~]{5}")) ` +
      `FILTER(REGEX(${masked}, "^(the)?_?(${batch.map(buildNamePattern).join('|')})$"))`,
    variables: ['s', 'name'],
  }));
}

/** The IRIs of the nodes with each name; undefined for a blank node. Omits a name whose query fails. */
export async function findByName(
  client: SparqlClient,
  names: string[],
  config: LabelConfig,
): Promise<Map<string, (string | undefined)[]>> {
  const [scanned, indexed]: string[][] = [[], []];
  for (const name of new Set(names)) (config.mayScan && !OTHER_SCRIPT.test(name) ? scanned : indexed).push(name);
  const answered = [...(await scanNames(client, scanned, config)), ...(await lookUpNames(client, indexed, config))];
  const found = new Map<string, (string | undefined)[]>();
  for (const { items, rows } of answered) {
    const keys = rows.map((row) => toNameKey(row.name?.value ?? ''));
    for (const name of items) {
      const key = toNameKey(name);
      found.set(name, [...new Set(rows.filter((_, index) => keys[index] === key).map(({ s }) => toIri(s)))]);
    }
  }
  return found;
}
