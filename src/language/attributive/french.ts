import { createWordSet } from '../../common/english/index.ts';
import { getCountryCodes } from '../../common/index.ts';
import { addDe, causesElision, type Nominal } from '../../common/morphology/index.ts';
import type { Mention } from '../request.ts';
import { COMMA, concat, type Tokens } from '../tokens.ts';
import { parseInstitutionNoun } from './names.ts';
import type { Possession, Syntax } from './syntax.ts';

/** By ISO 3166 code. Any other country's name is feminine if its first word ends in "e". */
const COUNTRIES = {
  withoutArticle: createWordSet('AD AW BH CU CY DJ GI HK HT IL MC MG MO MT MU NR OM PR SG SM TW YT LC KN VC TT AG ST'),
  masculine: createWordSet('BZ KH MX MZ SR ZW GB UK'),
  plural: createWordSet('US NL PH AE BS KM MV SC FJ TO WS'),
};

function addArticle(text: string, isFeminine: boolean, isPlural: boolean): { nominative: string; genitive: string } {
  if (isPlural) return { nominative: `les ${text}`, genitive: `des ${text}` };
  const nominative = causesElision(text) ? `l'${text}` : `${isFeminine ? 'la' : 'le'} ${text}`;
  return { nominative, genitive: isFeminine || causesElision(text) ? `de ${nominative}` : `du ${text}` };
}

function isPluralName(label: string): boolean {
  const code = getCountryCodes('fr').get(label);
  return code !== undefined && (COUNTRIES.plural.has(code) || label.startsWith('Îles'));
}

function inflectName({ answer: { label } }: Mention): { nominative: string; genitive: string } {
  const code = getCountryCodes('fr').get(label);
  if (code && !COUNTRIES.withoutArticle.has(code))
    return addArticle(
      label,
      /^\p{L}+e\b(?!\p{L})|^Guinée/u.test(label) && !COUNTRIES.masculine.has(code),
      isPluralName(label),
    );
  // A title's own article contracts with "de" only by changing its spelling, so the title is quoted.
  return { nominative: label, genitive: /^Les? /.test(label) ? `de «\u00a0${label}\u00a0»` : addDe(label) };
}

const isFeminine = ({ gender }: Nominal): boolean => gender === 'feminine';
const agree = (masculine: string, noun: Nominal, isPlural = false): string =>
  (isFeminine(noun)
    ? `${masculine.replace(/g$/, 'gu').replace(/(el|en)$/, (ending) => ending + ending[1])}e`
    : masculine) + (isPlural ? 's' : '');
const withDefinite = (noun: Nominal): string => addArticle(noun.inflect(false), isFeminine(noun), false).nominative;
const withModifier = (complement: Tokens): Possession => ({ complement, modifier: concat('ayant', complement) });

const addA = (phrase: string): string => `à ${phrase}`.replace(/^à le /i, 'au ').replace(/^à les /i, 'aux ');

function renderLocation(noun: Nominal, value: Mention): string {
  const { label } = value.answer;
  if (noun.head === 'continent') return `en ${label}`;
  if (/^(commune|ville|village)$/.test(noun.head)) return addA(label);
  if (noun.head !== 'pays') return `dans ${withDefinite(noun)} ${label}`;
  const { nominative } = inflectName(value);
  return /^l(a |')/.test(nominative) ? `en ${label}` : addA(nominative);
}

export const frenchSyntax: Syntax = {
  lang: 'fr',
  yes: 'Oui',
  no: 'Non',
  addScope: (question) => concat("d'après ces données", COMMA, question),
  marks: ['', '\u00a0?'],
  inYear: 'en',
  and: 'et',
  or: 'ou',
  be: ['est', 'sont'],
  have: ['a', 'ont'],
  personNouns:
    /^(aut(eur|rice)|réalisat|direct(eur|rice)|act(eur|rice)|écrivain|peintre|composit(eur|rice)|entraîneu|fondat(eur|rice)|créat(eur|rice)|invent(eur|rice)|découvreu|président|maire|architecte|artiste|chanteu|père|mère|roi$|reine|capitaine|vainqueur|joueu|député|scénariste|professeur|interprète|personne$)/,
  appositiveNouns:
    /^(région|département|fromage|fleuve|rivière|lac|mont|volcan|élément|club|équipe|entreprise|planète)$/,
  institutionNouns:
    /^(musée|maison|parc|université|institut|lycée|collège|école|académie|centre|hôpital|clinique|bibliothèque|médiathèque|théâtre|stade|palais|château|cathédrale|église|basilique|abbaye|fondation|galerie|aéroport|gare|pont|tour|festival|fête|rencontre|nuit|journée|biennale|salon|hôtel|jardin|monument|barrage|phare)$/,
  groupNouns:
    /^(continent|région|province|département|canton|arrondissement|famille|catégorie|parti|ligue|massif|genre|secteur|académie)$/,
  territoryNouns:
    /^(continent|pays|région|province|département|canton|arrondissement|quartier|commune|ville|village|massif)$/,
  landmarkNouns:
    /^(lac|mont|montagne|sommet|volcan|île|barrage|musée|parc|université|lycée|collège|école|établissement|hôpital|bibliothèque|théâtre|stade|château|cathédrale|monument|bâtiment|aéroport|gare|pont|hôtel|restaurant|station|phare|capitale)$/,
  country: 'pays',
  year: 'année',
  eraNouns: /^(siècle|époque|décennie)$/,
  relations: {
    location: {
      verb: ['se trouve', 'se trouvent'],
      ask: (noun) => concat(noun.head === 'continent' ? 'sur' : 'dans', frenchSyntax.which(noun, false)),
      renderComplement: renderLocation,
    },
    origin: {
      verb: ['vient', 'viennent'],
      ask: (noun) => concat('de', frenchSyntax.which(noun, false)),
      renderComplement: (_noun, value) =>
        inflectName(value)
          .genitive.replace(/^de la /, 'de ')
          .replace(/^de l'/, "d'"),
    },
    dating: {
      verb: ['date', 'datent'],
      ask: (noun) => concat('de', frenchSyntax.which(noun, false)),
      renderComplement: (_noun, { answer }) => `de ${answer.label}`,
    },
    membership: {
      verb: ['appartient', 'appartiennent'],
      ask: (noun) => concat('à', frenchSyntax.which(noun, false)),
      renderComplement: (noun, { answer }) => addA(`${withDefinite(noun)} ${answer.label}`),
    },
  },
  inflectInstitution(label) {
    const noun = parseInstitutionNoun(frenchSyntax, /^(?:(?:Grand|Petit)e? )?(\p{L}+) /u.exec(label)?.[1]);
    // A plural name would need a plural verb, so it follows its class's noun.
    return noun && !noun.isPlural ? addArticle(label, isFeminine(noun), false) : undefined;
  },
  quoteName: (label) => (label.includes(' ') ? `«\u00a0${label}\u00a0»` : label),
  isPluralName,
  renderNominative: (mention) => inflectName(mention).nominative,
  renderGenitive: (mention) => inflectName(mention).genitive,
  describe(noun, isPlural, rest) {
    const { nominative, genitive } = addArticle(noun.inflect(isPlural), isFeminine(noun), isPlural);
    return { nominative: concat(nominative, rest), genitive: concat(genitive, rest), isPlural };
  },
  which: (noun, isPlural) => (noun ? concat(agree('quel', noun, isPlural), noun.inflect(isPlural)) : concat('lequel')),
  howMany: (noun) => concat('combien', addDe(noun.inflect(true))),
  whatIs: ({ noun, isPerson }, isPlural, isPast) =>
    concat(
      isPerson ? 'qui' : agree('quel', noun, isPlural),
      (isPast ? ['était', 'étaient'] : frenchSyntax.be)[Number(isPlural)],
    ),
  askCount: (noun, { isPast, isPlural, nominative }) =>
    concat(
      frenchSyntax.howMany(noun),
      (isPast ? ['comptait', 'comptaient'] : ['compte', 'comptent'])[Number(isPlural)],
      nominative,
    ),
  occurredIn: ({ nominative }) => concat('y a-t-il eu durant', nominative),
  askYesOrNo: (value, verb, description) => concat('est-il vrai que', description, verb, value),
  inUnit: (unit) => concat(COMMA, 'en', unit),
  hasValue({ noun, isCount }, value, isOnly) {
    if (isCount) return withModifier(concat(value, noun.inflect(true)));
    const possession = withModifier(concat('pour', noun.inflect(false), value));
    return isOnly ? { ...possession, modifier: concat('dont', withDefinite(noun), 'est', value) } : possession;
  },
  hasBound({ noun, isCount, lexeme }, operator, bound) {
    if (isCount) return withModifier(concat(operator === '>' ? 'plus de' : 'moins de', bound, noun.inflect(true)));
    const [greater, less] = lexeme.valueKind === 'time' ? ['postérieur', 'antérieur'] : ['supérieur', 'inférieur'];
    return withModifier(
      concat(agree('un', noun), noun.inflect(false), agree(operator === '>' ? greater : less, noun), 'à', bound),
    );
  },
  hasExtreme({ noun, isCount, lexeme }, isDescending) {
    if (isCount) return withModifier(concat(isDescending ? 'le plus' : 'le moins', addDe(noun.inflect(true))));
    const [most, least] =
      lexeme.valueKind === 'time'
        ? ['récent', 'ancien']
        : noun.head === 'durée'
          ? ['long', 'court']
          : /^(superficie|surface|longueur|taille|hauteur|largeur|profondeur)$/.test(noun.head)
            ? ['grand', 'petit']
            : ['élevé', 'faible'];
    const adjective = isDescending ? most : least;
    return withModifier(
      concat(
        withDefinite(noun),
        isFeminine(noun) ? 'la plus' : 'le plus',
        adjective === 'faible' ? adjective : agree(adjective, noun),
      ),
    );
  },
};
