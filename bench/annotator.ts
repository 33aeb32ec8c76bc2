// The embedded annotator's time budgets: a table of 30 columns, uncached and cached, and a graph of 2,000 predicates.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random, readText } from '../src/common/index.ts';
import { type BenchContext, describeTiming, timeQuerist } from './context.ts';

const ROW_COUNT = 200;
const PREDICATE_COUNT = 2000;
const FACTS_PER_PREDICATE = 10;
const NUMERIC_HEADERS = `population area_km2 elev_m avg_temp_c rainfall_mm n_schools n_hospitals parks museums
  median_age unemployment_pct budget_usd_m households bus_lines bridges coastline_km visitors_2019 density pop_2010 libraries`;
const TEXT_HEADERS = 'country region mayor twin_city river main_industry climate language patron_saint airport';
const NAMES = 'Alder Birch Cedar Dunmore Elm Fairview Glenn Holly Ivy Juniper Kirby Linden Maple Norton Oakley'.split(
  ' ',
);

function createName(index: number): string {
  return `${NAMES[index % NAMES.length]} ${NAMES[Math.floor(index / NAMES.length) % NAMES.length]}`;
}

function createTable(random: Random): string {
  const [numeric, text] = [NUMERIC_HEADERS, TEXT_HEADERS].map((headers) => headers.split(/\s+/));
  const rows = Array.from({ length: ROW_COUNT }, (_, index) => [
    createName(index),
    ...numeric.map(() => Math.ceil(900 * random.next())),
    ...text.map(() => NAMES[Math.floor(NAMES.length * random.next())]),
  ]);
  return [['town', ...numeric, ...text], ...rows].join('\n');
}

function createEdgeList(labels: string[], random: Random): string {
  const pickName = (): string => createName(Math.floor(ROW_COUNT * random.next()));
  const edges = labels.flatMap((label) =>
    Array.from({ length: FACTS_PER_PREDICATE }, () => `${pickName()}\t${label}\t${pickName()}`),
  );
  return ['subject\tpredicate\tobject', ...edges].join('\n');
}

export async function run(context: BenchContext): Promise<void> {
  const { data, scratch, report } = context;
  const random = new Random(1);
  const [tablePath, graphPath] = ['towns.csv', 'graph.tsv'].map((name) => join(scratch, name));
  const labels: string[] = Object.values(
    JSON.parse(await readText(join(data, 'graphs/wikidata-property-labels.json.gz'))),
  );
  // Identifiers would be skipped without the model.
  const relations = labels.filter((label) => !/\b(ID|identifier|code|URL)\b/.test(label));
  writeFileSync(tablePath, createTable(random));
  writeFileSync(graphPath, createEdgeList(relations.slice(0, PREDICATE_COUNT), random));
  process.env.XDG_CACHE_HOME = scratch;
  const timeFirstQuestion = (path: string): string =>
    describeTiming(timeQuerist(context, ['generate', path, '-n', '1']));
  report('30 columns, uncached', timeFirstQuestion(tablePath));
  report('30 columns, cached', timeFirstQuestion(tablePath));
  report(`${Math.min(PREDICATE_COUNT, relations.length)} predicates, uncached`, timeFirstQuestion(graphPath));
}
