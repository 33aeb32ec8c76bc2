import { createWordSet } from '../../common/english/index.ts';
import { getCountryCodes } from '../../common/index.ts';
import type { Case, Gender, Nominal } from '../../common/morphology/index.ts';
import type { Mention } from '../request.ts';
import { concat, type Tokens } from '../tokens.ts';
import { parseInstitutionNoun, spellUnit } from './names.ts';
import type { Attribute, Possession, Syntax } from './syntax.ts';

type Agreement = Gender | 'plural';

const DEFINITE: Record<Case, Record<Agreement, string>> = {
  nominative: { masculine: 'der', feminine: 'die', neuter: 'das', plural: 'die' },
  accusative: { masculine: 'den', feminine: 'die', neuter: 'das', plural: 'die' },
  dative: { masculine: 'dem', feminine: 'der', neuter: 'dem', plural: 'den' },
  genitive: { masculine: 'des', feminine: 'der', neuter: 'des', plural: 'der' },
};
/** By ISO 3166 code. Other countries' names take no article. */
const COUNTRIES = { feminine: createWordSet('CH TR UA SK MN'), plural: createWordSet('NL PH MV SC BS KM') };
/** How to ask for a measure, and the stems of its superlatives. */
const MEASURES: [head: RegExp, opening: string, most: string, least: string][] = [
  [
    /(fläche|größe|länge|breite|tiefe|höhe|durchmesser|umfang|volumen|radius|masse|entfernung|bevölkerung)$/,
    'wie groß',
    'größ',
    'klein',
  ],
  [/(dauer|zeit)$/, 'wie lang', 'läng', 'kürz'],
  [/$/, 'wie hoch', 'höh', 'niedrig'],
];

/** "Was ist" or "Wo ist" asks for these; "Welches Land hat" would read as asking for the subject. */
const PLACE_NOUN = /(land|staat|stadt|ort|sitz|region|kreis|bezirk|verein|verlag|hersteller|träger)$/;
const DIMENSIONS = new Map(
  Object.entries({ höhe: 'hoch', länge: 'lang', tiefe: 'tief', breite: 'breit', gewicht: 'schwer', alter: 'alt' }),
);
const YEAR_PARTICIPLES = new Map(
  Object.entries({
    gründungsjahr: 'gegründet',
    geburtsjahr: 'geboren',
    baujahr: 'gebaut',
    eröffnungsjahr: 'eröffnet',
    entdeckungsjahr: 'entdeckt',
    erscheinungsjahr: 'veröffentlicht',
  }),
);

/** The adjective ending after a definite article. */
function getWeakEnding(agreement: Agreement, grammaticalCase: Case): string {
  const isPlain = grammaticalCase === 'nominative' || (grammaticalCase === 'accusative' && agreement !== 'masculine');
  return isPlain && agreement !== 'plural' ? 'e' : 'en';
}

/** The noun and its adjectives, as they stand after a definite article. */
function declineWeak(noun: Nominal, isPlural: boolean, grammaticalCase: Case, extraStem?: string): Tokens {
  const ending = getWeakEnding(isPlural ? 'plural' : noun.gender, grammaticalCase);
  const stems = extraStem ? [extraStem, ...noun.adjectiveStems] : noun.adjectiveStems;
  return concat(
    stems.map((stem) => stem + ending),
    noun.inflect(isPlural, grammaticalCase),
  );
}

function declineDefinite(noun: Nominal, isPlural: boolean, grammaticalCase: Case, extraStem?: string): Tokens {
  return concat(
    DEFINITE[grammaticalCase][isPlural ? 'plural' : noun.gender],
    declineWeak(noun, isPlural, grammaticalCase, extraStem),
  );
}

/** A plural with no article. */
function declineStrong(noun: Nominal, grammaticalCase: Case): Tokens {
  return concat(
    noun.adjectiveStems.map((stem) => stem + (grammaticalCase === 'dative' ? 'en' : 'e')),
    noun.inflect(true, grammaticalCase),
  );
}

function declineIndefinite(noun: Nominal, grammaticalCase: Case): Tokens {
  const article = DEFINITE[grammaticalCase][noun.gender];
  if (article === 'das')
    return concat(
      'ein',
      noun.adjectiveStems.map((stem) => `${stem}es`),
      noun.inflect(false),
    );
  return concat(article === 'die' ? 'eine' : `ein${article.slice(1)}`, declineWeak(noun, false, grammaticalCase));
}

/** "hat" takes the accusative, and "mit" the dative. */
function createPossession(decline: (grammaticalCase: Case) => Tokens): Possession {
  return { complement: decline('accusative'), modifier: concat('mit', decline('dative')) };
}

function isPluralName(label: string): boolean {
  return (
    label === 'USA' ||
    /inseln$|^Vereinigte /.test(label) ||
    COUNTRIES.plural.has(getCountryCodes('de').get(label) ?? '')
  );
}

function takesArticle({ answer: { label } }: Mention): boolean {
  return (
    isPluralName(label) ||
    /^(\S+e )?\S*republik\b/i.test(label) ||
    COUNTRIES.feminine.has(getCountryCodes('de').get(label) ?? '')
  );
}

/** Gives the adjectives of a country's name the weak ending "-en": "Vereinigten Staaten". */
function declineAdjectives(label: string): string {
  return label.replace(/(?<=(?:igt|isch)e) /g, 'n ');
}

function renderDative(mention: Mention): string {
  const { label } = mention.answer;
  if (isPluralName(label)) return `den ${declineAdjectives(label).replace(/e$/, 'en')}`;
  return takesArticle(mention) ? `der ${declineAdjectives(label)}` : label;
}

/** In the dative. A value may start with the noun, as "Landkreis Harz" does. */
function renderApposition(noun: Nominal, { answer: { label } }: Mention): string {
  return label.toLowerCase().includes(noun.head) ? label : `${noun.inflect(false, 'dative')} ${label}`;
}

function askDative(preposition: string, noun: Nominal): Tokens {
  return concat(preposition, noun.gender === 'feminine' ? 'welcher' : 'welchem', noun.inflect(false, 'dative'));
}

function findMeasure({ noun }: Attribute): (typeof MEASURES)[number] {
  return MEASURES.find(([head]) => head.test(noun.head)) as (typeof MEASURES)[number];
}

export const germanSyntax: Syntax = {
  lang: 'de',
  yes: 'Ja',
  no: 'Nein',
  addScope: (question) => concat(question, '(laut diesen Daten)'),
  marks: ['', '?'],
  inYear: 'im Jahr',
  and: 'und',
  or: 'oder',
  be: ['ist', 'sind'],
  have: ['hat', 'haben'],
  personNouns:
    /(autor|regisseur|schauspieler|darsteller|schriftsteller|maler|komponist|trainer|gründer|erfinder|entdecker|präsident|kanzler|meister|architekt|künstler|sänger|vater|mutter|könig|kapitän|sieger|spieler|oberhaupt|chef|leiter|minister|direktor|inhaber|besitzer|besteiger|gewinner|verfasser|herausgeber|lehrer|eigentümer|führer|interpret|person)(in)?$/,
  appositiveNouns: /^(fluss|berg|vulkan|gebirge|wüste|verein|partei|planet|kanton|landkreis|region|element)$/,
  institutionNouns:
    /(schule|gymnasium|kolleg|universität|akademie|institut|zentrum|museum|galerie|theater|bibliothek|klinik|klinikum|krankenhaus|stadion|arena|halle|schloss|kirche|kloster|park|turm|brücke|bahnhof|flughafen|stiftung|festival|hotel|see|talsperre)$/,
  groupNouns:
    /^(kontinent|erdteil|region|bundesland|kanton|provinz|(land)?kreis|(regierungs)?bezirk|familie|kategorie|partei|fraktion|liga|gebirge|gattung|branche|genre|epoche)$/,
  territoryNouns:
    /^(kontinent|erdteil|(bundes)?land|(bundes)?staat|region|kanton|provinz|(land)?kreis|(regierungs|stadt)?bezirk|(stadt|orts)teil|(groß)?stadt|gemeinde|ort|dorf|gebirge)$/,
  landmarkNouns:
    /(berg|gipfel|vulkan|see|insel|schule|universität|museum|theater|bibliothek|krankenhaus|stadion|schloss|burg|kirche|park|turm|brücke|bahnhof|flughafen|gebäude|bauwerk|hotel|talsperre|hauptstadt)$/,
  country: 'land',
  year: 'jahr',
  eraNouns: /^(jahrhundert|jahrzehnt)$/,
  relations: {
    location: {
      verb: ['liegt', 'liegen'],
      ask: (noun) => askDative(/^(kontinent|erdteil)$/.test(noun.head) ? 'auf' : 'in', noun),
      renderComplement: (noun, value) =>
        /^(kontinent|erdteil|(bundes)?land|staat|stadt|ort)$/.test(noun.head)
          ? `in ${renderDative(value)}`
          : `${noun.gender === 'feminine' ? 'in der' : 'im'} ${renderApposition(noun, value)}`,
    },
    origin: {
      verb: ['stammt', 'stammen'],
      ask: (noun) => askDative('aus', noun),
      renderComplement: (_noun, value) => `aus ${renderDative(value)}`,
    },
    dating: {
      verb: ['stammt', 'stammen'],
      ask: (noun) => askDative('aus', noun),
      renderComplement: (_noun, { answer }) => `aus dem Jahr ${answer.label}`,
    },
    membership: {
      verb: ['gehört', 'gehören'],
      ask: (noun) => askDative('zu', noun),
      renderComplement: (noun, value) =>
        `${noun.gender === 'feminine' ? 'zur' : 'zum'} ${renderApposition(noun, value)}`,
    },
  },
  inflectInstitution(label) {
    // Only a first word can head the name, since an adjective before it would have to be declined.
    const [first, ...rest] = label.split(' ');
    const lastPart = first.slice(first.lastIndexOf('-') + 1).toLowerCase();
    const noun = parseInstitutionNoun(germanSyntax, germanSyntax.institutionNouns.exec(lastPart)?.[0]);
    if (!noun || (lastPart === label.toLowerCase() && lastPart === noun.head)) return undefined;
    const nominative = `${DEFINITE.nominative[noun.gender]} ${label}`;
    if (noun.gender === 'feminine') return { nominative, genitive: `der ${label}` };
    const ending = noun.inflect(false, 'genitive').slice(noun.head.length);
    // A question must contain the label unchanged, so an ending can only follow it.
    return { nominative, genitive: rest.length ? `vom ${label}` : `des ${label}${ending}` };
  },
  renderOccasion: ({ head, gender }, label) =>
    `${head === 'jahr' ? 'im' : gender === 'feminine' ? 'bei der' : 'beim'} ${label}`,
  quoteName: (label) => (label.includes(' ') ? `„${label}“` : label),
  isPluralName,
  renderNominative(mention) {
    const { label } = mention.answer;
    return takesArticle(mention) ? `die ${isPluralName(label) ? declineAdjectives(label) : label}` : label;
  },
  renderGenitive: (mention) =>
    takesArticle(mention) ? `der ${declineAdjectives(mention.answer.label)}` : `von ${mention.answer.label}`,
  describe: (noun, isPlural, rest) => ({
    nominative: concat(declineDefinite(noun, isPlural, 'nominative'), rest),
    genitive: concat(declineDefinite(noun, isPlural, 'genitive'), rest),
    isPlural,
  }),
  which(noun, isPlural) {
    if (!noun) return concat('was');
    const ending = isPlural ? 'e' : { masculine: 'er', feminine: 'e', neuter: 'es' }[noun.gender];
    return concat(`welch${ending}`, declineWeak(noun, isPlural, 'nominative'));
  },
  howMany: (noun) => concat('wie viele', declineStrong(noun, 'nominative')),
  whatIs(attribute, isPlural, isPast) {
    const isQuantity = attribute.lexeme.valueType === 'quantity';
    return concat(
      attribute.isPerson
        ? 'wer'
        : isQuantity
          ? findMeasure(attribute)[1]
          : /sitz$/.test(attribute.noun.head)
            ? 'wo'
            : 'was',
      (isPast ? ['war', 'waren'] : germanSyntax.be)[Number(isPlural)],
    );
  },
  askIdiomatically({ noun, lexeme, subjectNoun, isPerson }, { isPlural, nominative }) {
    const label = noun.inflect(false).toLowerCase();
    if (noun.adjectiveStems.length) return undefined;
    if (!isPerson && !PLACE_NOUN.test(label) && (lexeme.valueType === 'category' || lexeme.valueType === 'ordinal')) {
      const determiner = { masculine: 'welchen', feminine: 'welche', neuter: 'welches' }[noun.gender];
      return concat(determiner, noun.inflect(false, 'accusative'), germanSyntax.have[Number(isPlural)], nominative);
    }
    const participle = YEAR_PARTICIPLES.get(label);
    if (participle) return concat('in welchem Jahr', isPlural ? 'wurden' : 'wurde', nominative, participle);
    const adjective = lexeme.valueKind === 'number' && DIMENSIONS.get(label);
    if (!adjective) return undefined;
    const isElevation = label === 'höhe' && germanSyntax.territoryNouns.test(subjectNoun?.head ?? '');
    const verb = isElevation ? germanSyntax.relations.location.verb : germanSyntax.be;
    return concat(
      'wie',
      adjective,
      verb[Number(isPlural)],
      nominative,
      lexeme.unit && germanSyntax.inUnit(spellUnit('de', lexeme.unit)),
    );
  },
  askCount: (noun, { isPast, isPlural, nominative }) =>
    concat(
      germanSyntax.howMany(noun),
      (isPast ? ['hatte', 'hatten'] : germanSyntax.have)[Number(isPlural)],
      nominative,
    ),
  occurredIn: ({ genitive }) => concat('gab es', genitive),
  askYesOrNo: (value, verb, description) => concat(verb, value, description),
  invert: (subject, verb, complement) => concat(verb, subject, complement),
  inUnit: (unit) => concat('in', unit.replace(/(?<=eter)$/, 'n')),
  hasValue({ noun, isCount }, value) {
    if (isCount) return createPossession((grammaticalCase) => concat(value, declineStrong(noun, grammaticalCase)));
    const possession = createPossession((grammaticalCase) =>
      concat(declineDefinite(noun, false, grammaticalCase), value),
    );
    // "hat die größte Stadt Kiel" would read as a superlative.
    return noun.adjectiveStems.length
      ? { ...possession, complement: concat(value, 'als', declineIndefinite(noun, 'accusative').slice(1)) }
      : possession;
  },
  hasBound({ noun, isCount, lexeme }, operator, bound) {
    const amount = concat(operator === '>' ? 'mehr als' : 'weniger als', bound);
    const limit =
      lexeme.valueKind === 'time' ? concat(operator === '>' ? 'nach' : 'vor', bound) : concat('von', amount);
    return createPossession((grammaticalCase) =>
      isCount
        ? concat(amount, declineStrong(noun, grammaticalCase))
        : concat(declineIndefinite(noun, grammaticalCase), limit),
    );
  },
  hasExtreme(attribute, isDescending, isComparative) {
    const { noun, isCount, lexeme } = attribute;
    if (isCount && isComparative)
      return createPossession((grammaticalCase) =>
        concat(isDescending ? 'mehr' : 'weniger', declineStrong(noun, grammaticalCase)),
      );
    const [most, least] = isCount
      ? ['mei', 'wenig']
      : lexeme.valueKind === 'time'
        ? ['spät', 'früh']
        : findMeasure(attribute).slice(2);
    const stem = (isDescending ? most : least) as string;
    const superlative =
      { größ: 'größt', höh: 'höchst', kürz: 'kürzest', spät: 'spätest', früh: 'frühest' }[stem] ?? `${stem}st`;
    return createPossession((grammaticalCase) =>
      declineDefinite(noun, isCount, grammaticalCase, isComparative ? `${stem}er` : superlative),
    );
  },
};
