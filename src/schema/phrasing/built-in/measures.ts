import { createWordMap } from '../../../common/english/index.ts';
import type { Row } from './row.ts';

/** A quantity that has its own adjectives, for "How long is" and "the longest". */
function createMeasureRow(labels: string, scale: string): Row {
  return [labels, `Y:number is the ${labels.split('|')[0]} of X`, { scale }];
}

function createEventRow(verb: string, labels: string): Row {
  return [labels, `X ${verb} on Y:time`];
}

/** What happened on a "completion date" or in a "year of retirement". */
const EVENTS = createWordMap(`launch=was_launched completion=was_completed construction=was_built build=was_built
  establishment=was_established incorporation=was_incorporated formation=was_formed demolition=was_demolished
  renovation=was_renovated installation=was_installed manufacture=was_manufactured invention=was_invented
  composition=was_composed recording=was_recorded premiere=premiered air=aired debut=debuted retirement=retired
  graduation=graduated enrollment=enrolled coronation=was_crowned inauguration=was_inaugurated approval=was_approved
  signing=was_signed ratification=was_ratified discovery=was_discovered filing=was_filed issue=was_issued submission=was_submitted
  upload=was_uploaded registration=was_registered introduction=was_introduced commissioning=was_commissioned
  purchase=was_purchased decision=was_decided admission=was_admitted discharge=was_discharged expiration=expires expiry=expires`);

export const MEASURES: Row[] = [
  createMeasureRow('length', 'long longest short shortest'),
  createMeasureRow('duration', 'long longest short shortest'),
  createMeasureRow('running time|runtime|run time', 'long longest short shortest'),
  createMeasureRow('height', 'tall tallest short shortest'),
  createMeasureRow('width', 'wide widest narrow narrowest'),
  createMeasureRow('depth', 'deep deepest shallow shallowest'),
  createMeasureRow('weight|weighs', 'heavy heaviest light lightest'),
  createMeasureRow('age|aged', 'old oldest young youngest'),
  ['elevation|elevation above sea level', 'Y:number is the elevation of X'],
  ['population|population total', 'Y:number is the population of X'],
  ['area|area total', 'Y:number is the area of X'],
  ['atomic number|element number', 'Y:number is the atomic number of X', { nominal: true }],
  ['crew', 'X has Y:number crew members'],
  ['passengers', 'X carries Y:number passengers'],
  ['won|wins', 'X has Y:number wins'],
  ['lost|losses', 'X has Y:number losses'],
  ['drawn|draws', 'X has Y:number draws'],
  ['rated', 'Y:number is the rating of X; Y:text is the rating of X'],
  ['serves', 'X serves Y:number people; X serves Y'],
  ['ranked', 'Y:number is the rank of X', { nominal: true }],
  ['costs', 'Y:number is the cost of X'],
  ['goals', 'X scored Y:number goals'],
  ['wears number|shirt number|jersey number', 'X wears number Y:number', { subject: 'player', nominal: true }],
  [
    'date of birth|birth date|birthdate|birthday|birth year|year of birth|birth|born|born on',
    'X was born on Y:time; X was born in Y:text',
    { subject: 'person' },
  ],
  createEventRow('died', 'date of death|death date|death year|year of death|death|died|died on'),
  createEventRow(
    'was founded',
    'founded|founding date|founding year|year founded|foundation date|formation year|date founded',
  ),
  ['inception', 'X:group|place was founded on Y:time; X was created on Y:time'],
  createEventRow(
    'was dissolved',
    'dissolved, abolished or demolished|dissolved, abolished or demolished date|dissolution date',
  ),
  createEventRow('was released', 'release date|release year|released|year released|date released|year of release'),
  [
    'publication date|date published|publication year|year published|published|issued|year of publication',
    'X:film|movie|album|song|game was released on Y:time; X was published on Y:time',
  ],
  [
    'date|year|point in time',
    'X:film|movie|album|song|single|game was released on Y:time; X:book|novel|paper|article was published on Y:time; X:event took place on Y:time; X dates from Y:time',
  ],
  createEventRow('was created', 'created|date created|creation date'),
  createEventRow('started', 'start date|start time|start year|start'),
  createEventRow('ended', 'end date|end time|end year|end'),
  createEventRow('opened', 'opening date|date of official opening|opened|opening year'),
  createEventRow('was discovered', 'time of discovery or invention|year discovered'),
  createEventRow('was hired', 'hire date|date hired'),
  createEventRow('was placed', 'order date'),
  ['due|due on|due date|date due', 'X is due on Y:time'],
  ...[...EVENTS].map(([noun, verb]) =>
    createEventRow(verb, `${noun} date|${noun} year|date of ${noun}|year of ${noun}`),
  ),
];
