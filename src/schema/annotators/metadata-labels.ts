// Labels that mark metadata. A label that is also an ordinary word counts only if the values agree.
import { getLocalName, identifierToWords } from '../../common/english/index.ts';
import { holdsForMost } from '../../common/index.ts';
import type { PredicateSummary } from '../annotator.ts';

const MIN_DISTINCT_SHARE = 0.9;

type Condition = (predicate: PredicateSummary) => boolean;

const hasDistinctValues: Condition = ({ objectCount, subjectCount }) =>
  objectCount >= MIN_DISTINCT_SHARE * subjectCount;
/** "teaching" is a career path, but no file path. */
const hasLocatorValues: Condition = ({ values }) => !holdsForMost(values, (value) => /^[\p{L} ,'&-]+$/u.test(value));
/** "C minor" is a key, but no identifier. */
const hasMachineValues: Condition = ({ values }) =>
  !holdsForMost(values, (value) => /^\p{Lu}[\p{L} ,'&#♯♭-]*$|^\p{L}+( \p{L}+)+$/u.test(value));
const holdsIdentifiers: Condition = (predicate) =>
  predicate.valueKind !== 'entity' && hasDistinctValues(predicate) && hasMachineValues(predicate);
const holdsBareLinks: Condition = ({ valueKind, objectClass, values }) =>
  valueKind === 'entity' && !objectClass && holdsForMost(values, (value) => !/^\p{Lu}\p{Ll}/u.test(value));

/** A pattern over the lower-case label, the skip reason, and any condition on the values. */
const RULES: [RegExp, string, Condition?][] = [
  [/^(notes?|remarks?|bio(graphy)?|text|content|body|tagline|.* note)$/, 'it gives descriptions'],
  [
    /^(same as|see also|is defined by|equivalent (class|property)|(exact|close) match|in scheme|(has )?top concept( of)?|inverse of|different from|disjoint with|said to be the same as|described by source|main entity of page|is primary topic of)$|wiki ?page|wikimedia|wikidata|wikiproject|^commons |main (category|template)|^category (for|of|combines)/,
    'it links records, not things',
  ],
  [
    /^((last|date) )?(edited|modified|updated|accessed|retrieved|imported|synced)( (at|on|by|date|time))?$|^(created|deleted|inserted) at$|timestamp|^(revision|etag|checksum|deprecated|revoked|obsolete|version info|sort (key|order)|row number|unnamed.*)$/,
    'it is about the record, not the thing',
  ],
  [/^(row|index)$/, 'it is about the record, not the thing', ({ range }) => range?.areIntegers === true],
  [
    /(^| )(image|img|photo|picture|thumbnail|logo|depiction|url|uri|href|homepage|home page|website|filename|sha1sum|slug)s?$|^(image|img|photo)\b(?! (sensor|resolution))/,
    'it points to files or pages',
  ],
  [/(^| )(icon|hash)s?$/, 'it points to files or pages', hasMachineValues],
  [/(^| )(link|path)s?$/, 'it points to files or pages', hasLocatorValues],
  [
    /^w?[xyz] ?(pos|position|coord|coordinate)?$|^(pos|position) [xyz]$|(^|[ -])(hex|rgb)$|^(latitude|longitude|lat|lon|lng|coordinates?( location)?|geometry|wkt|point)$/,
    'it holds positions or drawing details',
  ],
  [/ (semantic|raw|formatted|normali[sz]ed|ascii|html)$/, 'it is another form of a value'],
  [/^(id|identifier|pk|notation)$|(^| )(uuid|guid)$/, 'it holds internal identifiers'],
  [/ (id|identifier)$/, 'it holds internal identifiers', ({ valueKind }) => valueKind !== 'entity'],
  [/(^| )key$| ref$/, 'it holds internal identifiers', holdsIdentifiers],
  [/^(source|licen[sc]e|rights|references?|documentation|page)$/, 'its values are links', holdsBareLinks],
  [
    /^(created|creation date|date created)$/,
    'its values are time stamps of the record',
    ({ values }) => holdsForMost(values, (value) => /\dT(?!00:00:00)/.test(value)),
  ],
];

/** `label` is the normalized label. */
export function findMetadataReason(label: string, predicate: PredicateSummary): string | undefined {
  const names = [label, identifierToWords(getLocalName(predicate.iri))].map((name) => name.toLowerCase());
  return RULES.find(
    ([pattern, , condition]) => names.some((name) => pattern.test(name)) && (condition?.(predicate) ?? true),
  )?.[1];
}
