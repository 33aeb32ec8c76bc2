// Invented sources of each kind.
import { parquetWriteBuffer } from 'hyparquet-writer';

const restriction = (property, quantifier, filler) => `[ owl:onProperty :${property} ; owl:${quantifier} ${filler} ]`;
const some = (property, filler) => restriction(property, 'someValuesFrom', `:${filler}`);

export const SANDWICHES = `
:hasFilling a owl:ObjectProperty ; rdfs:domain :Sandwich .
:Sandwich a owl:Class . :Filling a owl:Class ; rdfs:subClassOf owl:Thing .
:Cheese rdfs:subClassOf :Filling . :Meat rdfs:subClassOf :Filling . :Vegetable rdfs:subClassOf :Filling .
:Brie rdfs:subClassOf :Cheese, :Filling . :Cheddar rdfs:subClassOf :Cheese . :Gouda rdfs:subClassOf :Cheese .
:Feta rdfs:subClassOf :Cheese ; rdfs:comment "A crumbly white curd that is aged in brine. It is Greek." .
:Stilton rdfs:subClassOf :Cheese ; rdfs:comment "A class that we should review." .
:Ham rdfs:subClassOf :Meat . :Bacon rdfs:subClassOf :Meat . :Pickle rdfs:subClassOf :Vegetable .
:Lettuce rdfs:subClassOf :Vegetable . :Spam rdfs:subClassOf :Meat ; owl:deprecated true .
[] a owl:AllDisjointClasses ; owl:members (:Brie :Cheddar :Gouda :Feta) .
:Cheese owl:disjointWith :Meat .
:Toastie owl:equivalentClass [ owl:intersectionOf (:Sandwich ${some('hasFilling', 'Cheese')}) ] .
:Melt a owl:Class ; owl:equivalentClass :Toastie .
:CroqueMonsieur rdfs:subClassOf :Toastie, ${some('hasFilling', 'Ham')}, ${some('hasFilling', 'Gouda')},
  ${restriction('hasFilling', 'allValuesFrom', '[ owl:unionOf (:Ham :Gouda) ]')},
  ${restriction('hasCountryOfOrigin', 'hasValue', ':France')} .
:CroqueMadame rdfs:subClassOf :CroqueMonsieur .
:Ploughman rdfs:subClassOf :Sandwich, ${some('hasFilling', 'Cheddar')}, ${some('hasFilling', 'Pickle')} .
:Surprise rdfs:subClassOf :Sandwich, ${some('hasFilling', 'Lettuce')},
  ${restriction('hasFilling', 'someValuesFrom', '[ owl:unionOf (:Ham :Bacon) ]')} .
`;

export const PLANT_OBO = String.raw`format-version: 1.2
ontology: plant
saved-by: someone

[Term]
id: PL:1
name: organ

[Term]
id: PL:2
name: flower ! a comment
def: "A flower is the \"reproductive\" structure of an angiosperm. It wilts." [url:http\://example.org]
synonym: "blossom" EXACT []
synonym: "bouquet" RELATED []
is_a: PL:1 {source="x"} ! organ
created_by: someone

[Term]
id: PL:3
name: stamen
is_a: PL:1
relationship: part_of PL:2

[Term]
id: PL:4
name: anther
intersection_of: PL:1
intersection_of: part_of PL:3
relationship: part_of PL:5 {gci_relation="part_of", gci_filler="PL:1"}

[Term]
id: PL:5
name: obsolete bract
is_obsolete: true
is_a: PL:1

[Typedef]
id: part_of
name: part of
is_transitive: true
`;

const ENTITIES = [
  ['MARA VOSS', 'PERSON', 'Mara Voss is the harbour pilot who guides tankers through the northern strait.'],
  ['NOAA', 'ORGANIZATION', 'NOAA publishes daily tide tables for Mara Voss and other pilots, highlighting its role.'],
  ['NORTH BUOY', 'DEVICE', 'A floating sensor that reports wave height every hour'],
  ['SOUTH BUOY', 'DEVICE', 'A floating sensor that reports wave height each hour'],
  ['LIGHTHOUSE', 'GEO', 'The lighthouse is mentioned in the text as a tall white stone tower.'],
];
const LINKS = [['MARA VOSS', 'NOAA', 'Mara Voss sends storm reports from the strait to NOAA.']];

const toData = (fields) =>
  Object.entries(fields)
    .map(([key, value]) => `<data key="${key}">${value}</data>`)
    .join('');

export const EXTRACTED_GRAPHML = `<graphml><graph edgedefault="undirected">${[
  ...ENTITIES.map(
    ([name, type, description], index) =>
      `<node id="&quot;${name}&quot;">${toData({
        entity_type: `"${type}"`,
        description: `"${description}"&lt;SEP&gt;"${description}"`,
        source_id: `chunk-${index}&lt;SEP&gt;chunk-9`,
      })}</node>`,
  ),
  ...LINKS.map(
    ([from, to, description]) =>
      `<edge source="&quot;${from}&quot;" target="&quot;${to}&quot;">${toData({ weight: 14, description, source_id: 'chunk-7' })}</edge>`,
  ),
].join('\n')}</graph></graphml>`;

const toParquet = (header, rows) =>
  Buffer.from(
    parquetWriteBuffer({ columnData: header.map((name, index) => ({ name, data: rows.map((row) => row[index]) })) }),
  );

export const GRAPH_RAG_TABLES = {
  'entities.parquet': toParquet(
    ['title', 'type', 'description', 'text_unit_ids', 'degree', 'human_readable_id'],
    ENTITIES.map((row, index) => [...row, [`chunk-${index}`, 'chunk-9'], 3, index]),
  ),
  'relationships.parquet': toParquet(
    ['source', 'target', 'description', 'text_unit_ids', 'weight'],
    LINKS.map((row) => [...row, ['chunk-7'], 14]),
  ),
  'text_units.parquet': toParquet(['human_readable_id', 'text', 'n_tokens'], [[0, 'Once upon a time', 4]]),
};

export const GLOSSARY = `Unit,Term,Definition
1,Osmosis,Osmosis is the movement of water across a membrane. It needs no energy.
,Deoxyribonucleic acid (DNA),"The molecule that carries genetic instructions (Smith 2001, p. 4)."
2,Enzyme,"A protein that speeds up a reaction, each enzyme fitting one substrate"
,Mitosis,See Cell division
`;

export const WORD_LIST = `Lesson,English,Español
1,car; automobile,"coche, carro"
1,only,solamente
2,only,únicamente
2,"Hello, how are you?","Hola, ¿qué tal?"
2,none,ninguno
`;

export const QUESTION_SHEET = `Unit,Question,A,B,C,Correct answer
1,Which of these is a prime?,4,7,9,B
1,"Which is larger, the Sun or the Moon?",The Sun,The Moon,,a
2,Name the gas that plants absorb.,Oxygen,Helium,Carbon dioxide,C
2,Which planet is red?,Mars,Venus,Earth,F
`;
