// Wikidata dumps often leave out the properties' own labels.
const LABELS = new Map(
  `6 head of government;17 country;19 place of birth;20 place of death;21 gender;22 father;25 mother;26 spouse;
  27 country of citizenship;30 continent;31 instance of;35 head of state;36 capital;37 official language;38 currency;
  39 position held;40 child;47 shares border with;50 author;54 member of sports team;57 director;58 screenwriter;
  61 discoverer or inventor;69 educated at;84 architect;86 composer;101 field of work;102 member of political party;
  103 native language;106 occupation;108 employer;112 founded by;113 airline hub;115 home venue;118 league;
  119 place of burial;123 publisher;127 owned by;131 located in the administrative territorial entity;135 movement;
  136 genre;137 operator;138 named after;140 religion;144 based on;150 contains administrative territorial entity;
  155 follows;156 followed by;159 headquarters location;161 cast member;162 producer;166 award received;
  169 chief executive officer;170 creator;171 parent taxon;172 ethnic group;175 performer;176 manufacturer;
  178 developer;179 part of the series;184 doctoral advisor;186 made from material;190 twinned administrative body;
  264 record label;272 production company;276 location;279 subclass of;286 head coach;355 subsidiary;361 part of;
  364 original language;400 platform;403 mouth of the watercourse;407 language of work or name;413 position played;
  449 original broadcaster;452 industry;463 member of;495 country of origin;509 cause of death;527 has part;
  530 diplomatic relation;551 residence;569 date of birth;570 date of death;571 inception;577 publication date;
  580 start time;582 end time;585 point in time;607 conflict;641 sport;674 character;710 participant;737 influenced by;
  740 location of formation;749 parent organization;800 notable work;840 narrative location;921 main subject;
  937 work location;1082 population;1303 instrument;1344 participant in;1346 winner;1376 capital of;
  1411 nominated for;1412 languages spoken, written or signed;2043 length;2044 elevation;2046 area;2047 duration;
  2048 height;3373 sibling`
    .split(/;\s*/)
    .map((entry) => [entry.slice(0, entry.indexOf(' ')), entry.slice(entry.indexOf(' ') + 1)]),
);

export function getWikidataLabel(iri: string): string | undefined {
  return LABELS.get(iri.match(/^https?:\/\/www\.wikidata\.org\/prop\/direct\/P(\d+)$/)?.[1] ?? '');
}
