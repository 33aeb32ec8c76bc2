import { describe, expect, it } from 'vitest';
import { Random } from '../../src/common/index.ts';
import { pluralizeForm } from '../../src/language/en/whole-forms.ts';
import { englishPack, toKeywords } from '../../src/language/index.ts';
import { createRequestBuilder } from './requests.ts';

const createRequest = await createRequestBuilder({
  borders: ['entity', { says: ['#X# borders #Y#'] }],
  capital: ['entity'],
  director: ['entity', { says: ['#Y# directed #X#'] }],
  writer: ['entity', { says: ['#Y# wrote #X#'] }],
  by: ['entity', { says: ['#X# is by #Y#'] }],
  base: ['entity', { says: ['#X# is based in #Y#'] }],
  boss: ['entity', { says: ['#X# reports to #Y#'], transitive: true }],
  parent: ['entity', { says: ['#X# is a kind of #Y#'], transitive: true }],
  length: ['number', { unit: 'kilometers' }],
  population: ['number'],
  goals: ['number', { says: ['#X# scored #Y# goals'] }],
  founded: ['year', { says: ['#X# was founded in #Y#'] }],
  born: ['year', { says: ['#X# was born in #Y#'] }],
  birthplace: ['entity', { says: ['#X# was born in #Y#'] }],
  nationality: ['text'],
  vegan: ['boolean', { says: ['#X# is vegan'] }],
  division: ['text'],
  nation: ['entity', { label: 'country', role: 'name' }],
  year: ['year', { role: 'qualifier' }],
  holder: ['entity'],
  office: ['entity'],
  start: ['year'],
  end: ['year'],
  phase: ['text', { says: ['#X# is a #Y# at room temperature'] }],
  dynasty: ['text', { says: ['#X# reigned during the #Y#'] }],
  aroma: ['text', { says: ['#X# has a #Y# aroma'] }],
  prize: ['entity', { says: ['#X# has won #Y#'] }],
  engine: ['text', { says: ['#X# has a #Y#-cylinder engine'], label: 'cylinder count' }],
  league: [
    'entity',
    {
      forms: {
        forward: 'In which league does #X# play?',
        statement: '#X# plays in the #Y#',
        reverse: 'Which #N# plays in the #Y#?',
        modifier: 'that plays in the #Y#',
        objectPhrase: 'the league that #X# plays in',
        yesNo: 'Does #X# play in the #Y#?',
      },
    },
  ],
  mass: ['number', { forms: { forward: 'How much does #X# weigh?', more: 'is heavier', most: 'is the heaviest' } }],
});
const listWordings = (build, neighbourNoun = undefined) =>
  englishPack.listWordings(createRequest(build, neighbourNoun), { complete: true });
const getRefusal = (build) =>
  englishPack.writeQuestion(createRequest(build), { random: new Random(1), complete: true }).refusal;

describe('query operators', () => {
  it.each([
    [
      'Which countries border France but not Spain?',
      (q) =>
        q.having(
          'country',
          2,
          q.except(q.having('country', 3, q.subjects('borders', 'France')), q.subjects('borders', 'Spain')),
        ),
    ],
    [
      'Which film directed by Ann was not written by Bob?',
      (q) => q.except(q.having('film', 3, q.subjects('director', 'Ann')), q.subjects('writer', 'Bob')),
    ],
    ['Which country has no capital?', (q) => q.except(q.all('country'), q.domain('capital'))],
    ['Which country does not border any country?', (q) => q.except(q.all('country'), q.domain('borders')), 'country'],
    [
      'Which films were directed by either Ann or Bob?',
      (q) => q.having('film', 2, q.or(q.subjects('director', 'Ann'), q.subjects('director', 'Bob'))),
    ],
    [
      'Which films were either directed by Ann or written by Bob?',
      (q) => q.having('film', 2, q.or(q.subjects('director', 'Ann'), q.subjects('writer', 'Bob'))),
    ],
    ['Which river is the third-longest?', (q) => q.top(q.all('river'), 'length', 'descending', 2)],
    ['Which player scored the second-most goals?', (q) => q.top(q.all('player'), 'goals', 'descending', 1)],
    [
      'Which river is longer, the Ob or the Po?',
      (q) => q.top(q.having('river', 2, q.or('the Ob', 'the Po')), 'length'),
    ],
    ['Which artist has the most albums?', (q) => q.top(q.all('artist'), q.degree('by', 'backward')), 'album'],
    ['Which person directed the most films?', (q) => q.top(q.all('person'), q.degree('director', 'backward')), 'film'],
    [
      'What is the total population of the countries that border Peru?',
      (q) => q.aggregate('sum', q.having('country', 3, q.subjects('borders', 'Peru')), 'population'),
    ],
    [
      'What is the average length of all rivers, in kilometers, rounded to one decimal place?',
      (q) => q.aggregate('avg', q.all('river'), 'length', 1),
    ],
    ['How many goals did all players score in total?', (q) => q.aggregate('sum', q.all('player'), 'goals')],
    [
      'Which river has a length between 100 and 200 kilometers?',
      (q) => q.filter(q.filter(q.all('river'), 'length', '>=', '100 kilometers'), 'length', '<=', '200 kilometers'),
    ],
    [
      'Which company based in Leeds was founded before 1900?',
      (q) => q.filter(q.having('company', 4, q.subjects('base', 'Leeds')), 'founded', '<', '1900'),
    ],
    ['How many companies were founded in 1900?', (q) => q.count(q.filter(q.all('company'), 'founded', '=', '1900'))],
    [
      'Which country had the largest population in 2015?',
      (q) => q.having('country', 1, q.objects('nation', q.top(q.subjects('year', '2015'), 'population'))),
    ],
    [
      'In which year did France have the largest population?',
      (q) => q.objects('year', q.top(q.subjects('nation', 'France'), 'population')),
    ],
    ['What was the total population in 2015?', (q) => q.aggregate('sum', q.subjects('year', '2015'), 'population')],
    [
      'What is the capital of the country with the largest population?',
      (q) => q.objects('capital', q.top(q.all('country'), 'population')),
    ],
    ['Who directly reports to Ann?', (q) => q.having('person', 1, q.subjects('boss', 'Ann'))],
    [
      'Which people directly or indirectly report to Ann?',
      (q) => q.having('person', 2, q.subjects('boss', 'Ann', true)),
    ],
    ['Which diseases are direct subtypes of cancer?', (q) => q.having('disease', 2, q.subjects('parent', 'cancer'))],
    [
      'Who held the office of Mayor in 1990?',
      (q) => {
        const year = q.bind('1990');
        return q.having(
          'person',
          1,
          q.objects(
            'holder',
            q.filter(q.filter(q.subjects('office', 'Mayor'), 'start', '<=', year), 'end', '>=', year),
          ),
        );
      },
    ],
    [
      'Which painter was born in Oslo before 1900?',
      (q) => q.filter(q.having('painter', 4, q.subjects('birthplace', 'Oslo')), 'born', '<', '1900'),
    ],
    [
      'Which Danish painter was the second to be born?',
      (q) => q.top(q.having('painter', 4, q.subjects('nationality', 'Danish')), 'born', 'ascending', 1),
    ],
    ['Which firms are in the Energy division?', (q) => q.having('firm', 2, q.subjects('division', 'Energy'))],
    ['Is Acme in the Atlantic Division?', (q) => q.ask(q.objects('division', 'Acme'), 'Atlantic Division')],
    ['Which painters are Danish?', (q) => q.having('painter', 4, q.subjects('nationality', 'Danish'))],
    ['How many vegan recipes are there?', (q) => q.count(q.having('recipe', 4, q.subjects('vegan', 'true')))],
    [
      'How many goals did France score in 2015?',
      (q) =>
        q.objects(
          'goals',
          q.bind('France in 2015', undefined, {
            isPast: true,
            observation: { subject: { text: 'France', answer: { label: 'France' } }, qualifier: 'in 2015' },
          }),
        ),
    ],
  ])('%s', (expected, build, neighbourNoun = undefined) => {
    expect(listWordings(build, neighbourNoun)).toContain(expected);
  });
});

describe('sentences with articles, adjuncts and auxiliaries', () => {
  it.each([
    ['Which elements are liquids at room temperature?', (q) => q.having('element', 2, q.subjects('phase', 'liquid'))],
    ['What is Neon at room temperature?', (q) => q.objects('phase', 'Neon')],
    ['During which dynasty did Wu reign?', (q) => q.objects('dynasty', 'Wu')],
    ['Which emperor reigned during the Han?', (q) => q.having('emperor', 1, q.subjects('dynasty', 'Han'))],
    ['What aroma does Basil have?', (q) => q.objects('aroma', 'Basil')],
    ['Which herb has an earthy aroma?', (q) => q.having('herb', 1, q.subjects('aroma', 'earthy'))],
    ['Which award has Ann won?', (q) => q.having('award', 1, q.objects('prize', 'Ann'))],
    ['Which cars have a six-cylinder engine?', (q) => q.having('car', 2, q.subjects('engine', 'six'))],
    ['What is the cylinder count of Mini?', (q) => q.objects('engine', 'Mini')],
  ])('%s', (expected, build) => {
    expect(listWordings(build)[0]).toBe(expected);
  });
});

describe('whole forms', () => {
  const bulls = (q) => q.bind('the Bulls', 'team', { plural: true });
  it.each([
    ['In which league does Leeds play?', (q) => q.having('league', 1, q.objects('league', 'Leeds'))],
    ['In which league do the Bulls play?', (q) => q.having('league', 1, q.objects('league', bulls(q)))],
    ['Which clubs play in the NBA?', (q) => q.having('club', 2, q.subjects('league', 'the NBA'))],
    ['How many clubs play in the NBA?', (q) => q.count(q.having('club', 2, q.subjects('league', 'NBA')))],
    ['Does Leeds play in the NBA?', (q) => q.ask(q.objects('league', 'Leeds'), 'the NBA')],
    [
      'Who directed the league that Leeds plays in?',
      (q) => q.having('person', 1, q.objects('director', q.having('league', 1, q.objects('league', 'Leeds')))),
    ],
    ['How much does Rex weigh?', (q) => q.objects('mass', 'Rex')],
    ['Which dog is the second-heaviest?', (q) => q.top(q.all('dog'), 'mass', 'descending', 1)],
    ['Which dog is heavier, Rex or Fido?', (q) => q.top(q.having('dog', 2, q.or('Rex', 'Fido')), 'mass')],
  ])('%s', (expected, build) => {
    expect(listWordings(build)[0]).toBe(expected);
  });
});

it.each([
  ['Which #N# does #Y# coach', '#N#', 'Which #N# does #Y# coach'],
  ['Which #N# does #Y# coach', '#Y#', 'Which #N# do #Y# coach'],
  ['Which #N# has #Y# as sponsor', '#N#', 'Which #N# have #Y# as sponsor'],
  ['Which #N# has #Y# as sponsor', '#Y#', 'Which #N# has #Y# as sponsor'],
  ['Which #N# has #Y# won', '#N#', 'Which #N# has #Y# won'],
  ['Which #N# was #Y# born in', '#N#', 'Which #N# was #Y# born in'],
  ['Which #N# is #Y#', '#N#', 'Which #N# are #Y#'],
  ['Which #N# is #Y# at noon', '#N#', undefined],
  ['Which #N# is the home of #Y#', '#N#', undefined],
  ['Where is #X# based', '#X#', 'Where are #X# based'],
  ['What is the motto of #X#', '#X#', 'What is the motto of #X#'],
  ['that mainly sells #Y#', 'that', 'that mainly sell #Y#'],
  ['that #Y# owns', 'that', 'that #Y# owns'],
])('agrees "%s" with a plural %s', (form, subject, expected) => {
  expect(pluralizeForm(form, subject)).toBe(expected);
});

describe('refusals', () => {
  it.each([
    ['repetitive', (q) => q.having('city', 1, q.objects('base', q.having('firm', 1, q.subjects('base', 'Leeds'))))],
    ['vague', (q) => q.subjects('borders', 'Peru')],
    ['unsupported-query', (q) => ({ ...q.top(q.all('river'), 'length'), limit: 3 })],
    ['no-form', (q) => q.top(q.all('river'), 'length', 'descending', 40)],
  ])('%s', (expected, build) => {
    expect(getRefusal(build)).toBe(expected);
  });
});

describe('keywords', () => {
  it('lists names and labels, and omits a query whose meaning they would lose', () => {
    expect(toKeywords(createRequest((q) => q.objects('population', q.objects('capital', 'Peru'))))).toBe(
      'Peru capital population',
    );
    expect(toKeywords(createRequest((q) => q.except(q.all('country'), q.domain('capital'))))).toBeUndefined();
  });
});
