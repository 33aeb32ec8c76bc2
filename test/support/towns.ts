import { mix } from '../../src/common/random.ts';

export const EX = 'http://example.org/';
const XSD = 'http://www.w3.org/2001/XMLSchema#';
const LABEL = '<http://www.w3.org/2000/01/rdf-schema#label>';
const TYPE = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>';
const SYLLABLES = 'ka lo mir ten vu zor bex dun fal gri hop jun nex pol quo ras sib tul wen yar'.split(' ');

function createName(number: number) {
  let name = '';
  for (let rest = (number * 2_654_435_761) % 20 ** 5, i = 0; i < 5; i++, rest = Math.floor(rest / 20))
    name += SYLLABLES[rest % 20];
  return name[0].toUpperCase() + name.slice(1);
}

/**
 * N-Triples about towns and people, with the edge cases of a large graph: homonyms that are far apart and differ in case,
 * a hub, a deep hierarchy, borders stated one way only, and numbers with many digits.
 */
export function createTownGraph(size: number) {
  const lines: string[] = [];
  const add = (subject: string, predicate: string, object: string) =>
    lines.push(`<${EX}${subject}> ${predicate[0] === '<' ? predicate : `<${EX}${predicate}>`} ${object} .\n`);
  const getTownIri = (number: number) => `<${EX}t${number % size}>`;
  for (let i = 0; i < size; i++) {
    const [t, p] = [`t${i}`, `p${i}`];
    add(t, LABEL, `"${i % 10 === 9 ? createName((i * 37) % size).toUpperCase() : createName(i)}"@en`);
    add(t, TYPE, `<${EX}Town>`);
    add(t, 'population', `"${1000 + (mix(i, 1) % 900_000)}"^^<${XSD}integer>`);
    add(t, 'area', `"${(mix(i, 2) % 900_000_000) / 100}"^^<${XSD}double>`);
    if (i) add(t, 'locatedIn', getTownIri(i >> 1));
    if (i % 2) add(t, 'borders', getTownIri(i + 7));
    if (i % 2 && i % 9) add(`t${(i + 7) % size}`, 'borders', getTownIri(i));
    add(p, LABEL, `"${createName(size + i)} ${createName(2 * size + i)}é"@en`);
    add(p, TYPE, `<${EX}Person>`);
    add(p, 'bornIn', getTownIri(i % 5 ? mix(i, 3) : 1));
    add(p, 'birthDate', `"${1900 + (mix(i, 4) % 100)}-0${1 + (i % 9)}-1${i % 10}"^^<${XSD}date>`);
    add(p, 'livesIn', getTownIri(mix(i, 5) % Math.ceil(size / 3)));
    if (i < 150) add('p0', 'visited', getTownIri(i));
    if (i % 4 === 1) add(p, 'visited', getTownIri(mix(i, 6)));
  }
  return lines.join('');
}
