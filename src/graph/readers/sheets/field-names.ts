// Tells the name of a field ("population", "date of birth") from a value, where types and position do not.
import { computeShare, memoize } from '../../../common/index.ts';
import { singularizePhrase, toLabel } from '../words.ts';

const MAX_FIELD_LENGTH = 40;
const MAX_FIELD_WORDS = 4;
const MAX_CACHED_TEXTS = 10_000;

const parseWords = (text: string): Set<string> => new Set(text.split(/\s+/));

/** Properties and roles, which describe the entity in another column. */
const ATTRIBUTES = parseWords(
  `address age altitude amount answer area artist author birth birthday born brand budget built calorie capacity capital
  category ceo class coach code color colour comment composer continent cost count currency date death definition density
  depth description diameter died diet director distance duration elevation email employee established example family
  fat founded founder gdp gender genre goal grade gravity group habitat headquarter height income language latitude leader
  length level lifespan location longitude loss manager manufacturer mass material mayor meaning mouth nationality note
  number occupation opened origin owner percent period phone point population position president price profit protein
  publisher quantity radius rank rate rating released religion result revenue role salary score sex size source speed
  status symbol temperature total translation type unit value volume weight width win winner year nickname spouse
  einwohner fläche hauptstadt höhe jahr länge preis capitale habitant hauteur longueur prix superficie altura año
  longitud población precio`,
);
/** Kinds of entity, which head the column that names a table's rows. */
const ENTITY_KINDS = parseWords(
  `actor airport album animal bird book bridge building castle character city club company country county course customer
  department dish district element event film food fruit game id island item lake member metal mineral model monarch moon
  mountain movie museum name nation ocean park peak person planet plant player product project province pupil question
  region river school sea ship song species sport state station student subject surname teacher team term title topic town
  tree university village volcano word berg fluss land stadt fleuve nom pay ville ciudad nombre país río`,
);

const getHeadWord = memoize((text: string): string => {
  const label = toLabel(text, true).replace(/ \([^()]*\)$/, '');
  if (/\d/.test(label) || label.split(' ').length > MAX_FIELD_WORDS) return '';
  const [phrase] = label.split(/ (?:of|in|per) /);
  return singularizePhrase(phrase.slice(phrase.lastIndexOf(' ') + 1));
}, MAX_CACHED_TEXTS);

export function isAttributeName(text: string): boolean {
  return text.length <= MAX_FIELD_LENGTH && ATTRIBUTES.has(getHeadWord(text));
}

export function isFieldName(text: string): boolean {
  return isAttributeName(text) || (text.length <= MAX_FIELD_LENGTH && ENTITY_KINDS.has(getHeadWord(text)));
}

/** The share of the non-empty `cells` that are field names. */
export function computeFieldShare(cells: string[]): number {
  return computeShare(cells.filter(Boolean), isFieldName);
}
