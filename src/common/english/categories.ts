import { getSenses, lookUp } from './dictionary.ts';
import { createWordSet } from './words.ts';

/** The broad sort of a thing, which decides between who, where and what, and between a predicate's wordings. */
export type Category = 'person' | 'group' | 'place' | 'work' | 'event' | 'thing';

// WordNet's first sense misleads for these: its "film" is a show but so is its "language", and its "club" is a team
// but its "country" is an organization.
const LISTED: [Category, ReadonlySet<string>][] = [
  [
    'person',
    createWordSet(`person human character individual user god goddess deity hero head chair contact coach pilot author
    president queen king driver climber superhero founder builder moderator principal rider diver runner batter
    pitcher printmaker streamer influencer blogger youtuber cashier admin`),
  ],
  [
    'group',
    createWordSet(`organization organisation company corporation business firm enterprise conglomerate airline carrier
    bank publisher manufacturer developer retailer supplier vendor shipper customer client chain brand label studio
    agency party team club band group duo trio orchestra ensemble choir league federation association society union
    institute institution university college school academy foundation charity ministry department council committee
    assembly senate government commission court legislature parliament army navy force broadcaster network channel station_operator newspaper
    operator provider maker automaker subsidiary franchise think_tank alliance authority bureau office exchange
    group_of_companies startup nonprofit militia corps regiment radio_station television_station tv_station
    publishing_house fashion_house auction_house guild faction insurer cooperative crew squad gang troupe consortium`),
  ],
  [
    'place',
    createWordSet(`place location country state nation republic kingdom empire city town village municipality commune
    borough district county province prefecture region territory canton oblast parish ward suburb neighborhood
    neighbourhood settlement capital community emirate duchy principality colony governorate voivodeship continent island
    archipelago peninsula river lake sea ocean bay gulf strait mountain volcano range valley desert forest park planet
    moon airport airfield port harbor harbour station stadium arena venue building tower skyscraper bridge castle palace
    fortress church cathedral basilica abbey monastery temple mosque museum gallery library hospital hotel restaurant
    theater theatre cemetery monument square street road highway motorway canal dam campus site warehouse store shop
    factory room diocese archdiocese arrondissement hamlet quarter locality resort fort mall reservoir hill peak cape beach constituency subdivision division metropolis homeworld zoo garden
    hall farm ranch vineyard winery brewery distillery bakery mine quarry power_plant refinery shipyard spaceport
    observatory laboratory lab clinic pharmacy depot terminal stop circuit racecourse racetrack race_track apartment estate
    substation oil_field cafe bar pub cinema gym casino prison marina lighthouse trail glacier waterfall cave reef
    attraction facility enclosure shelter supermarket campground campsite hostel mill pier dock tunnel`),
  ],
  [
    'work',
    createWordSet(`work film movie book novel novella story poem play opera musical symphony song single track album
    recording soundtrack episode series show program programme sitcom drama comedy anime manga comic cartoon game
    painting sculpture artwork article paper publication magazine journal report anthem documentary miniseries
    season composition thesis essay video podcast post biography cookbook textbook myth photograph manuscript`),
  ],
  [
    'event',
    createWordSet(`event war battle siege conflict revolution rebellion uprising campaign invasion election referendum
    festival ceremony conference summit tournament championship competition contest match race prix cup olympics massacre
    epidemic pandemic attack disaster earthquake accident crisis protest coup expedition concert exhibition meeting operation
    hearing sighting inspection interview outage appointment`),
  ],
  [
    'thing',
    createWordSet(`species genus family class order system set collection type kind category currency language element
    star line area_code ethnic_group people culture religion denomination movement dynasty period population product
    model processor router computer server host device_driver container agent factor subject case part cell service position
    field sport industry genre award prize starship route address substance drug gene protein job base source target
    origin destination parent_taxon taxon tribe style format unit mutation predictor bore indicator receptor inhibitor carrier_protein monitor major minor
    change successor predecessor competitor rival partner ally`),
  ],
];
const BY_TOPIC: Record<string, Category> = { person: 'person', location: 'place', event: 'event' };

export function isFamiliarKind(head: string): boolean {
  return LISTED.some(([category, nouns]) => category !== 'thing' && nouns.has(head));
}

/** WordNet lists a "coaster" as a person first, although no tagged text uses it so. */
function isUnattestedAgent(head: string): boolean {
  const senses = getSenses(head);
  return (
    senses.some(({ topic }) => topic === 'artifact') &&
    senses.every(({ topic, weight }) => topic !== 'person' || weight === 1)
  );
}

export function getCategory(noun: string, head: string): Category {
  const listed = LISTED.find(([, nouns]) => nouns.has(noun)) ?? LISTED.find(([, nouns]) => nouns.has(head));
  if (listed) return listed[0];
  const category = BY_TOPIC[lookUp(head).topic] ?? 'thing';
  return category === 'person' && isUnattestedAgent(head) ? 'thing' : category;
}
