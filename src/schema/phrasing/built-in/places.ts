import type { Row } from './row.ts';

const WITHIN =
  'X:place is in Y; X:place is located in Y; Y contains X:place; X:group is based in Y; Y is home to X:group; X:event took place in Y';
const ANYTHING_WITHIN = `${WITHIN}; X:person is based in Y; X is located in Y`;
const place = { object: 'place' };

/** "country" and its like: the label names the kind of place that the subject is in or from. */
function createRegionRow(noun: string, labels = noun): Row {
  const isCountry = noun === 'country';
  const from = isCountry ? 'X:person|work is from Y' : 'X:person is based in Y';
  // Anything at all may have a "country": a language, a treaty, a sport.
  const otherwise = isCountry ? 'X is associated with Y' : 'X is from Y';
  return [
    `${labels}|address ${noun}`,
    `${WITHIN}; ${from}; X:wine|beer|cheese|coffee|tea|dish|food|breed comes from Y; ${otherwise}`,
    { object: noun },
  ];
}

function createContainmentRow(noun: string): Row {
  return [`in ${noun}|located in ${noun}`, ANYTHING_WITHIN, { object: noun }];
}

export const PLACES: Row[] = [
  createRegionRow('country', 'country|nation'),
  createRegionRow('city', 'city|locality|address locality'),
  createRegionRow('region'),
  createRegionRow('county'),
  createRegionRow('province'),
  createRegionRow('district'),
  createRegionRow('continent'),
  createRegionRow('town'),
  createRegionRow('village'),
  createRegionRow('municipality'),
  createRegionRow('borough'),
  createRegionRow('neighborhood', 'neighborhood|neighbourhood'),
  ...['country', 'state', 'city', 'region', 'county', 'province', 'district', 'continent'].map(createContainmentRow),
  ['street', 'X is on Y; X is located on Y', { object: 'street' }],
  ['state', `${WITHIN}; Y is the state of X`, { object: 'state' }],
  [
    'located in the administrative territorial entity|located in|contained in place|containedby|contained by|situated in',
    ANYTHING_WITHIN,
    place,
  ],
  [
    'location|place|at location',
    `${ANYTHING_WITHIN}; X:painting|sculpture|artwork|manuscript is kept in Y; Y is the location of X:work`,
    place,
  ],
  ['venue', 'X:event took place at Y; X:paper|article was published in Y; Y is the venue of X'],
  ['located on terrain feature|located in/on physical feature', 'X is located on Y', place],
  ['located in or next to body of water|located next to body of water', 'X lies on Y', { object: 'body of water' }],
  ['located in time zone|time zone|timezone', 'X is in Y; Y is the time zone of X', { object: 'time zone' }],
  [
    'contains administrative territorial entity|contains place|subdivision',
    'X contains Y; Y is in X',
    { subject: 'place', ...place },
  ],
  ['contains', 'X contains Y; Y:place is in X:place; X:place contains Y:place; Y is contained in X'],
  ['based near', 'X is based near Y', place],
  ['capital|capital city', 'Y is the capital of X', { subject: 'place', object: 'city' }],
  ['capital of', 'X is the capital of Y', { subject: 'city', ...place }],
  ['largest city', 'Y is the largest city in X', { subject: 'place', object: 'city' }],
  [
    'shares border with|borders|border|borders with|borders on|neighbor|neighbour|neighbours|neighboring country|bordering country',
    'X borders Y; X shares a border with Y',
    { symmetric: true },
  ],
  ['adjacent to|next to', 'X is adjacent to Y', { symmetric: true }],
  [
    'twinned administrative body|sister city|twin town|twin city|twinned with',
    'X is twinned with Y',
    { subject: 'place', ...place, symmetric: true },
  ],
  [
    'diplomatic relation',
    'X has diplomatic relations with Y; X maintains diplomatic relations with Y',
    { subject: 'country', object: 'country', symmetric: true },
  ],
  [
    'headquarters location|headquarters|headquarter|headquartered in|hq',
    'X is headquartered in Y; X has its headquarters in Y; X is based in Y',
    place,
  ],
  [
    'location of formation|founding location|foundation place|formed in',
    'X was founded in Y; X was formed in Y; X was formed in Y:time',
    place,
  ],
  [
    'country of origin|origin country',
    'X comes from Y; X originated in Y; Y is the country of origin of X',
    { object: 'country' },
  ],
  ['place of origin', 'X comes from Y; Y is the origin of X'],
  ['origin', 'X:flight|train|trip|journey|voyage departs from Y; X:person|group comes from Y; Y is the origin of X'],
  [
    'applies to jurisdiction|jurisdiction',
    'X:group has jurisdiction over Y; X:currency is used in Y; X:work applies in Y; X is associated with Y',
    place,
  ],
  ['area served|region served', 'X serves Y'],
  ['official language', 'Y is the official language of X', { object: 'language' }],
  ['currency', 'Y is the currency of X; X uses Y', { object: 'currency' }],
  ['basic form of government|government type', 'Y is the form of government of X'],
  ['mouth of the watercourse|mouth|river mouth|flows into', 'X flows into Y'],
  ['tributary', 'Y is a tributary of X'],
  ['basin country', 'X drains Y', { object: 'country' }],
  ['mountain range', 'X is part of Y', { object: 'mountain range' }],
  ['highest point', 'Y is the highest point in X'],
  ['airline hub|hub airport|hub', 'Y is a hub for X; X has a hub at Y', { subject: 'airline', object: 'airport' }],
  ['home venue|stadium|ground|home stadium', 'X plays at Y; Y is the home venue of X', { object: 'venue' }],
  ['route|route to', 'X has a route to Y'],
  ['connects with|connected to|connects to', 'X is connected to Y', { symmetric: true }],
  ['orbits|parent astronomical body', 'X orbits Y'],
];
