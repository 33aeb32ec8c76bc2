import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toNoun } from '../../src/common/english/index.ts';
import { inferPhrasing, lexiconSchema, MIN_CONFIDENCE } from '../../src/schema/index.ts';

const LITERALS = ['text', 'number', 'time', 'boolean'];

/** Takes "subject type | label | object type or kind of value"; an empty type is unknown. */
function read(schema, usage = {}) {
  const [subject, label, object] = schema.split('|').map((part) => part.trim());
  const isLiteral = LITERALS.includes(object);
  return inferPhrasing(label, {
    values: isLiteral ? object : 'entity',
    subjectType: subject ? toNoun(subject) : undefined,
    objectType: object && !isLiteral ? toNoun(object) : undefined,
    multiValued: !isLiteral,
    ...usage,
  });
}

const KINDS = {
  'a word in -s, as a verb or a plural noun': [
    ['museum | hosts | exhibition', 'X hosts Y'],
    ['podcast | hosts | person', 'Y is the host of X'],
    ['coach | coaches | team', 'X coaches Y'],
    ['team | coaches | person', 'Y coaches X'],
    ['brand | sponsors | player', 'X sponsors Y'],
    ['team | sponsors | company', 'Y sponsors X'],
    ['character | pilots | starship', 'X pilots Y'],
    ['starship | pilots | character', 'Y pilots X'],
    [' | HOSTS | ', 'X hosts Y'],
    ['company | founders | person', 'Y founded X'],
    ['radar | tracks | satellite', 'X tracks Y'],
    ['task | Blocks | task', 'X blocks Y'],
    ['critic | reviews | film', 'X reviews Y'],
    ['product | reviews | text', 'Y is the review of X'],
    ['show | airs_on | channel', 'X airs on Y'],
    ['player | doubles partner | player', 'Y is the doubles partner of X'],
    ['episode | downloads | number', 'X has Y downloads'],
  ],
  'a past form that is also a noun': [
    ['team | won | tournament', 'X won Y'],
    ['player | beat | player', 'X beat Y'],
    ['person | hasWonPrize | prize', 'X won Y'],
    [' | seed | ', 'Y is the seed of X'],
    [' | set designer | ', 'Y is the set designer of X'],
  ],
  voice: [
    ['band | playedAt | festival', 'X played at Y'],
    ['match | playedAt | stadium', 'X was played at Y'],
    ['artist | exhibited at | gallery', 'X exhibited at Y'],
    ['statue | exhibited at | gallery', 'X was exhibited at Y'],
    ['donor | donated_to | party', 'X donated to Y'],
    ['painting | donated_to | museum', 'X was donated to Y'],
    [' | presidedOver | ', 'X presided over Y'],
    ['ship | calledAt | port', 'X called at Y'],
    ['person | fired from | company', 'X was fired from Y'],
    ['general | killed in | battle', 'X was killed in Y'],
    ['film | directed | person', 'Y directed X'],
  ],
  tense: [
    ['disease | transmitted_by | insect', 'X is transmitted by Y'],
    ['coin | held in | museum', 'X is held in Y'],
    ['meeting | held in | room', 'X was held in Y'],
    ['plant | named by | botanist', 'X was named by Y'],
  ],
  'words that a terse label leaves out': [
    ['gene | participates | pathway', 'X participates in Y'],
    ['person | WORKS | company', 'X works at Y'],
    ['engineer | HAS_ACCESS_TO | database', 'X has access to Y'],
    ['country | has embassy in | country', 'X has an embassy in Y'],
    ['person | sits on board of | company', 'X sits on the board of Y'],
    ['drug | may_treat | disease', 'X possibly treats Y'],
    ['person | languages spoken | language', 'X speaks Y'],
    ['test | usedToDiagnose | disease', 'X is used to diagnose Y'],
    ['statue | locationCreated | city', 'X was created in Y'],
    ['train | to_station | station', 'X goes to Y'],
    ['town | north of | town', 'X is north of Y'],
    [' | attributed-to | ', 'X was attributed to Y'],
    [' | retweeted by | ', 'X was retweeted by Y'],
  ],
  dates: [
    ['bus | yearBuilt | time', 'X was built on Y'],
    ['claim | date filed | time', 'X was filed on Y'],
    ['minister | tookOffice | time', 'X took office on Y'],
    ['language | firstAppeared | time', 'X first appeared on Y'],
    ['aircraft | first flight | time', 'X had its first flight on Y'],
    ['user | member since | time', 'X became a member on Y'],
    ['bridge | completion_year | time', 'X was completed on Y'],
    ['order | expected date | time', 'Y is the expected date of X'],
    ['tenant | move_in_date | time', 'Y is the move-in date of X'],
    ['train | arrival | time', 'Y is the arrival date of X'],
  ],
  numbers: [
    ['team | championships won | number', 'X won Y championships'],
    ['tournament | first edition | time', 'X had its first edition on Y'],
    ['team | goals against | number', 'X has Y goals against'],
    ['mall | Number of Floors | number', 'X has Y floors'],
    ['dish | calories | number', 'X has Y calories'],
    ['dish | protein | number', 'Y is the protein content of X'],
    ['horse | earnings | number', 'Y is the earnings figure of X'],
    ['crop | yield | number', 'Y is the yield of X'],
    ['city | population (2020) | number', 'Y is the 2020 population of X'],
  ],
  'true or false': [
    ['dish | isVegetarian | boolean', 'X is vegetarian'],
    ['book | is out of print | boolean', 'X is out of print'],
    ['peak | is_volcano | boolean', 'X is a volcano'],
    ['drug | requires prescription | boolean', 'X requires a prescription'],
    ['hotel | pets_allowed | boolean', 'X allows pets'],
    ['hotel | parking | boolean', 'X has parking'],
    ['contract | auto renews | boolean', 'X auto-renews'],
    ['king | abdicated | boolean', 'X abdicated'],
  ],
  'a built-in sense that the types rule out': [
    ['musician | instrument | instrument', 'X plays Y'],
    ['animal | birth date | time', 'X was born on Y'],
    ['measurement | instrument | sensor', 'Y is the instrument of X'],
  ],
  "a role of the subject, before the object's kind": [
    ['species | memberOfFamily | family', 'X is a member of Y'],
    ['lesson | part of module | module', 'X is part of Y'],
  ],
  spelling: [
    ['ship | imoNumber | text', 'Y is the IMO number of X'],
    ['bone | latin_name | text', 'Y is the Latin name of X'],
    ['town | locatedin | county', 'X:place is in Y'],
    ['person | isadvisorof | person', 'X is an advisor of Y'],
    ['film | releasedate | time', 'X was released on Y'],
    ['editor | plugin | tool', 'Y is the plugin of X'],
    ['virus | serotype | text', 'Y is the serotype of X'],
    ['post | author_id | user', 'Y wrote X'],
    ['race | runnerUp | horse', 'Y is the runner-up of X'],
  ],
};

describe.each(Object.entries(KINDS))('%s', (_, cases) => {
  it.each(cases)('%s', (schema, sentence) => {
    const { says, confidence } = read(schema);
    expect([says[0].replaceAll('#', ''), confidence < MIN_CONFIDENCE]).toEqual([sentence, false]);
  });
});

it.each([
  ['area (square kilometers)', 'area', 'square kilometers'],
  ['length (base pairs)', 'length', 'base pairs'],
  ['strength (megapascals)', 'strength', 'megapascals'],
  ['area_sq_km', 'area', 'square kilometers'],
  ['runtime_min', 'runtime', 'minutes'],
  ['height in feet', 'height', 'feet'],
  ['vacation days', 'vacation days', undefined],
  ['speed (max)', 'maximum speed', undefined],
])('finds the unit in "%s"', (raw, label, unit) => {
  expect(read(` | ${raw} | number`)).toMatchObject({ label, unit });
});

it.each([
  ['eruption | volcano | volcano', '#X# took place at #Y#'],
  ['episode | podcast | podcast', '#X# belongs to #Y#'],
  ['car | engine | engine', '#Y# is the engine of #X#'],
])("words a label that repeats its object's type: %s", (schema, sentence) => {
  expect(read(schema, { multiValued: false }).says[0]).toBe(sentence);
});

it.each([
  ['museum | city | city', { sharesObjects: true }, '#X:place# is in #Y#'],
  ['country | cities | city', { sharesObjects: false }, '#X# contains #Y#'],
  ['college | hasDepartment | department', { sharesObjects: false }, '#Y# is the department of #X#'],
  ['road | located in | county', { sharesObjects: false }, '#X:place# is in #Y#'],
])('tells the whole from its parts: %s', (schema, usage, sentence) => {
  const { says, origin } = read(schema, usage);
  expect(origin === 'built-in' ? says[0] : says.at(-1)).toBe(sentence);
});

it.each(['company | sponsors | company', ' | coaches | ', ' | longest | number', ' | x1 | text'])(
  'declines to guess at %s',
  (schema) => expect(read(schema).confidence).toBeLessThan(MIN_CONFIDENCE),
);

it('knows which roles are mutual', () => {
  const labels = ['rival', 'teammates', 'collaborated_with', 'mentor'];
  expect(labels.map((label) => read(` | ${label} | `).symmetric)).toEqual([true, true, true, false]);
});

it('gives a sentence for any string of label words', async () => {
  const words = `has is was been can may be the of by in on to up since year date first also number total count won
    built hosts works runs took held living active north here this km (m) (2020) % ID x`.split(/\s+/);
  const label = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }).map((some) => some.join(' '));
  const subject = fc.constantFrom('', 'person', 'match');
  await fc.assert(
    fc.property(subject, label, fc.constantFrom('', 'city', ...LITERALS), (...schema) => {
      const { says } = read(schema.join('|'));
      expect(lexiconSchema.safeParse({ predicates: { key: { says } } }).error).toBeUndefined();
      expect(says.join()).not.toMatch(/undefined|false/);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
