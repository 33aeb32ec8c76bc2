import type { Nominal } from '../../common/morphology/index.ts';
import { COMMA, concat, NO_SPACE, renderLabel, type Tokens } from '../tokens.ts';
import { parseInstitutionNoun } from './names.ts';
import type { Possession, RelationSyntax, Syntax } from './syntax.ts';

/** These feminine nouns start with a stressed "a", and take "el" and "un". */
const STRESSED_A = /^(h?á|agua|ave|arma|alma|aula|habla|hambre|acta)/;

const takesFeminineArticle = ({ gender, head }: Nominal): boolean => gender === 'feminine' && !STRESSED_A.test(head);
const agree = (stem: string, { gender }: Nominal): string => stem + (gender === 'feminine' ? 'a' : 'o');
const getIndefinite = (noun: Nominal): string => (takesFeminineArticle(noun) ? 'una' : 'un');

function getDefinite(noun: Nominal, isPlural: boolean): string {
  return isPlural ? `${agree('l', noun)}s` : takesFeminineArticle(noun) ? 'la' : 'el';
}

const withModifier = (complement: Tokens): Possession => ({ complement, modifier: concat('con', complement) });

const ORIGIN: RelationSyntax = {
  verb: ['es', 'son'],
  ask: (noun) => concat('de qué', noun.inflect(false)),
  renderComplement: (_noun, { answer }) => `de ${answer.label}`,
};

export const spanishSyntax: Syntax = {
  lang: 'es',
  yes: 'Sí',
  no: 'No',
  addScope: (question) => concat('según estos datos, ¿', NO_SPACE, question),
  marks: ['¿', '?'],
  inYear: 'en',
  and: 'y',
  or: 'o',
  be: ['es', 'son'],
  have: ['tiene', 'tienen'],
  personNouns:
    /^(autor|director|actor|actriz|escritor|pintor|compositor|entrenador|fundador|creador|inventor|descubridor|president|alcalde|arquitect|artista|cantante|protagonista|padre|madre|rey$|reina|líder|capitán|ganador|guionista|profesor|tutor|gobernador|seleccionador|jugador|persona$)/,
  appositiveNouns: /^(río|lago|monte|pico|volcán|isla|elemento|equipo|club|empresa|embalse|queso)$/,
  institutionNouns:
    /^(museo|casa|parque|universidad|instituto|colegio|escuela|academia|centro|hospital|clínica|biblioteca|teatro|estadio|palacio|castillo|catedral|iglesia|basílica|monasterio|fundación|galería|aeropuerto|puente|torre|festival|hotel|mercado|jardín|playa|monumento|estación)$/,
  groupNouns:
    /^(continente|región|provincia|comarca|comunidad( autónoma)?|departamento|municipio|distrito|familia|categoría|partido|liga|cordillera|género|sector)$/,
  territoryNouns:
    /^(continente|país|región|provincia|comarca|comunidad( autónoma)?|departamento|municipio|distrito|barrio|ciudad|localidad|pueblo|comuna|isla)$/,
  landmarkNouns:
    /^(lago|monte|montaña|pico|volcán|embalse|playa|museo|parque|universidad|instituto|colegio|escuela|centro|hospital|biblioteca|teatro|estadio|castillo|catedral|monumento|edificio|aeropuerto|puente|hotel|restaurante|estación|capital)$/,
  country: 'país',
  year: 'año',
  eraNouns: /^(siglo|época|década)$/,
  relations: {
    location: {
      verb: ['está', 'están'],
      ask: (noun) => concat('en qué', noun.inflect(false)),
      renderComplement: (noun, { answer: { label } }) =>
        /^(continente|país|ciudad|localidad|comunidad|región)$/.test(noun.head)
          ? `en ${label}`
          : `en ${getDefinite(noun, false)} ${noun.inflect(false)} de ${label}`,
    },
    origin: ORIGIN,
    dating: ORIGIN,
    membership: {
      verb: ['pertenece', 'pertenecen'],
      ask: (noun) => concat('a qué', noun.inflect(false)),
      renderComplement: (noun, { answer }) =>
        `${takesFeminineArticle(noun) ? 'a la' : 'al'} ${noun.inflect(false)} ${answer.label}`,
    },
  },
  inflectInstitution(label) {
    const noun = parseInstitutionNoun(spanishSyntax, /^(?:(?:Real|Gran|Nuev[oa]) )?(\p{L}+) /u.exec(label)?.[1]);
    if (!noun || noun.isPlural) return undefined;
    return takesFeminineArticle(noun)
      ? { nominative: `la ${label}`, genitive: `de la ${label}` }
      : { nominative: `el ${label}`, genitive: `del ${label}` };
  },
  renderNominative: renderLabel,
  renderGenitive: (mention) => `de ${renderLabel(mention)}`,
  describe(noun, isPlural, rest) {
    const article = getDefinite(noun, isPlural);
    const phrase = concat(noun.inflect(isPlural), rest);
    return {
      nominative: concat(article, phrase),
      genitive: concat(article === 'el' ? 'del' : `de ${article}`, phrase),
      isPlural,
    };
  },
  which: (noun, isPlural) => (noun ? concat('qué', noun.inflect(isPlural)) : concat('cuál')),
  howMany: (noun) => concat(`${agree('cuánt', noun)}s`, noun.inflect(true)),
  whatIs: ({ isPerson }, isPlural, isPast) =>
    concat(
      (isPerson ? 'quién' : 'cuál') + (isPlural ? 'es' : ''),
      (isPast ? ['fue', 'fueron'] : spanishSyntax.be)[Number(isPlural)],
    ),
  askCount: (noun, { isPast, isPlural, nominative }) =>
    concat(
      spanishSyntax.howMany(noun),
      (isPast ? ['tuvo', 'tuvieron'] : spanishSyntax.have)[Number(isPlural)],
      nominative,
    ),
  occurredIn: ({ nominative }) => concat('hubo en', nominative),
  askYesOrNo: (value, verb, description) => concat(verb, value, description),
  invert: (subject, verb, complement) => concat(verb, subject, complement),
  inUnit: (unit) => concat(COMMA, 'en', unit),
  hasValue({ noun, isCount, isPerson }, value, isOnly) {
    if (isCount) return withModifier(concat(value, noun.inflect(true)));
    const complement = concat('como', noun.inflect(false), isPerson && 'a', value);
    return {
      complement,
      modifier: isOnly
        ? concat(agree('cuy', noun), noun.inflect(false), 'es', value)
        : concat('con', value, 'como', noun.inflect(false)),
    };
  },
  hasBound({ noun, isCount, lexeme }, operator, bound) {
    if (isCount) return withModifier(concat(operator === '>' ? 'más de' : 'menos de', bound, noun.inflect(true)));
    const [greater, less] = lexeme.valueKind === 'time' ? ['posterior a', 'anterior a'] : ['superior a', 'inferior a'];
    return withModifier(concat(getIndefinite(noun), noun.inflect(false), operator === '>' ? greater : less, bound));
  },
  hasExtreme({ noun, isCount, lexeme }, isDescending, isComparative) {
    if (isCount) return withModifier(concat(isDescending ? 'más' : 'menos', noun.inflect(true)));
    if (lexeme.valueKind === 'time')
      return withModifier(
        concat(getDefinite(noun, false), noun.inflect(false), 'más', isDescending ? 'reciente' : agree('antigu', noun)),
      );
    const article = !isComparative && (noun.gender === 'feminine' ? 'la' : 'el');
    return withModifier(concat(article, isDescending ? 'mayor' : 'menor', noun.inflect(false)));
  },
};
