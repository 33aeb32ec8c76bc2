// A blind comparison of the neural writer with the grammar.
//   node bench/neural/judging.ts sheet DATA SEED [GRAPH...] > sheet.tsv    fill in its last three columns, then:
//   node bench/neural/judging.ts tally sheet.tsv SEED
// A graph is a file in DATA/graphs. `unfaithful` and `ungrammatical` list the sides at fault (A, B or AB); `better` is A, B, or empty for a tie.
import { readFileSync } from 'node:fs';
import { hashText, mix } from '../../src/common/index.ts';
import { generateWordingPairs, loadProfile, UNSEEN_GRAPHS } from './graphs.ts';

const PER_GRAPH = 40;
const [command, path, seedText, ...graphs] = process.argv.slice(2);
const seed = Number(seedText);

/** The side on which the neural writer's wording stands. */
function getNeuralSide(id: string): 'A' | 'B' {
  return mix(seed, hashText(id)) % 2 ? 'A' : 'B';
}

async function writeSheet(): Promise<void> {
  console.log(['id', 'facts', 'A', 'B', 'unfaithful', 'ungrammatical', 'better'].join('\t'));
  for (const name of graphs.length ? graphs : UNSEEN_GRAPHS) {
    const profile = await loadProfile(path, name);
    for (const [{ id, question, facts }, drafted] of await generateWordingPairs(profile, PER_GRAPH, seed)) {
      const sides = getNeuralSide(id) === 'A' ? [question, drafted] : [drafted, question];
      const firsts = facts.filter(
        (fact, position) => position < 2 || facts.findIndex(([, label]) => label === fact[1]) === position,
      );
      console.log([id, firsts.map((fact) => fact.join(' > ')).join('; '), ...sides, '', '', ''].join('\t'));
    }
  }
}

function tallyVerdicts(): void {
  const rows = readFileSync(path, 'utf8')
    .split('\n')
    .slice(1)
    .filter(Boolean)
    .map((line) => line.split('\t'));
  for (const writer of ['neural', 'grammar']) {
    const count = (column: number): number =>
      rows.filter((row) => row[column].includes((getNeuralSide(row[0]) === 'A') === (writer === 'neural') ? 'A' : 'B'))
        .length;
    console.log(`${writer}: ${count(4)} unfaithful, ${count(5)} ungrammatical, ${count(6)} preferred`);
  }
  console.log(`${rows.length} questions, of which ${rows.filter(([, , a, b]) => a !== b).length} differ`);
}

if (command === 'sheet') await writeSheet();
else tallyVerdicts();
