// Annotates a source whose labels are in Spanish, German or French, when the questions are to be in that language.
// Each label becomes a noun phrase that the language's dictionary knows. Any other label is left out as uncertain.
import { capitalize, fold, identifierToWords, isKnown } from '../../common/english/index.ts';
import { holdsForMost, type PredicateEntry, type TableEntry, type ValueType } from '../../common/index.ts';
import { getMorphology, getPrimaryLanguage, type Morphology, type Nominal } from '../../common/morphology/index.ts';
import type { Annotated, ClassSummary, PredicateSummary, SchemaAnnotator, SchemaSummary } from '../annotator.ts';
import { MAX_YEAR } from '../vetoes.ts';
import { nameDatedRows } from './header-rows.ts';
import { HEADER_VOCABULARIES, type HeaderVocabulary } from './header-vocabulary.ts';
import { findMetadataReason } from './metadata-labels.ts';
import { findMonthLabels, holdsYears } from './value-types.ts';

/** By the number of content words in a label. A longer label is left out. */
const CONFIDENCES = [0.89, 0.82, 0.68];
const DOUBTFUL_CONFIDENCE = 0.55;
const MAX_VALUE_LENGTH = 60;
/** A measure with no unit and at most this many values holds the codes of a scale that the table omits. */
const MAX_SCALE_SIZE = 20;
/** So does one whose values are integers up to this. */
const MAX_SCALE_CODE = 10;
const MAX_CATEGORY_RATIO = 0.5;
/** "(km²)", "in km²", "en kg" */
const UNIT =
  /^(.+?) (?:\((?:in |en )?([^()]+)\)|(?:(?:in|en) )?(%|€|[kcm]?m[2²]?|[km]?g|kcal|min|eur|euros|usd|ha|km\/h|kw|mw)|(?:in|en) (\p{L}+))$/u;
/** "Einwohner (2023)", "población en 2023" */
const YEAR_SUFFIX = /^(.+?) (?:en |in |im Jahr )?\(?((?:19|20)\d\d)\)?$/;
/** One or more codes or numbers: "SWE", "SWE,RUS", "6, 7.5" */
const CODE_LIST = /^[A-Z\d.-]{1,8}(?: ?[,;|] ?[A-Z\d.-]{1,8})*$/;

class HeaderAnalyzer {
  private readonly morphology: Morphology;
  private readonly vocabulary: HeaderVocabulary;

  constructor(morphology: Morphology, vocabulary: HeaderVocabulary) {
    this.morphology = morphology;
    this.vocabulary = vocabulary;
  }

  /** Returns undefined unless the label is a short phrase that the dictionary knows. `rowNoun` is its subjects' noun. */
  analyzePredicate(predicate: PredicateSummary, rowNoun?: string): Annotated<PredicateEntry> | undefined {
    const written =
      /[_\p{Lu}]/u.test(predicate.label) && !predicate.label.includes(' ')
        ? identifierToWords(predicate.label)
        : predicate.label;
    const [, undated = written, year] = YEAR_SUFFIX.exec(written) ?? [];
    const [, body = undated, ...units] = (predicate.valueKind === 'number' && UNIT.exec(undated)) || [];
    const unit = units.find(Boolean)?.replace(/m2$/, 'm²');
    const [work, people] = this.vocabulary.credits;
    const credit = work.test(fold(rowNoun ?? '')) && new Map(Object.entries(people)).get(fold(body));
    const text =
      credit ||
      this.vocabulary.rewrites.reduce(
        (label, [pattern, noun]) => label.replace(pattern, noun),
        this.removeRowNoun(body.toLowerCase(), rowNoun),
      );
    const skipReason = this.findSkipReason(text, predicate, unit);
    if (skipReason) return { role: 'skip', skipReason, confidence: CONFIDENCES[0] };
    const entry = this.analyzeText(text, predicate, unit);
    const confidence = entry && this.estimateConfidence(entry, predicate, undated);
    if (!confidence) return undefined;
    return { ...entry, label: year ? `${entry.label} ${year}` : entry.label, subject: rowNoun, confidence };
  }

  /** The noun for a class's members, from its label or else from its table's title. */
  analyzeClass({ label, table }: ClassSummary): string | undefined {
    const { morphology, vocabulary } = this;
    const isNaming = (word: string): boolean => vocabulary.naming.test(fold(morphology.parseNominal(word)?.head ?? ''));
    const parse = (text: string): Nominal | undefined => {
      const words: string[] =
        identifierToWords(text)
          .toLowerCase()
          .match(/\p{L}+/gu) ?? [];
      // "nombre del río" and "liste des communes" name their rows, but "nombre traducido" does not.
      const start =
        words.length && isNaming(words[0])
          ? words.findIndex((word, index) => index > 1 && word.length > 2 && words[index - 1].length <= 3)
          : 0;
      return words[start]
        ? (morphology.parseNominal(words.slice(start).join(' ')) ?? morphology.parseNominal(words[start]))
        : undefined;
    };
    // The reader's English singularization removes a final "s": "paises" arrives as "paise".
    const parseSingularized = (text = ''): Nominal | undefined => parse(text) ?? parse(`${text}s`);
    const titleNoun = parseSingularized(table?.title);
    const noun =
      parseSingularized(label) ??
      (table?.hasNames || vocabulary.occasion.test(fold(titleNoun?.head ?? '')) ? titleNoun : undefined);
    // An unknown title replaces a label such as "nombre", and is then not used. English inflection skips a capital.
    return noun ? capitalize(formatNominal(noun, false)) : table?.title && capitalize(table.title);
  }

  /** "année de création du festival" is asked of a festival, and "Gemeinde Fläche" of a Gemeinde. */
  private removeRowNoun(text: string, rowNoun = ''): string {
    const prefix = `${rowNoun.toLowerCase()} `;
    if (text.startsWith(prefix) && !this.morphology.parseNominal(text)) return text.slice(prefix.length);
    const match = this.vocabulary.owner.exec(text);
    const head = match && this.morphology.parseNominal(match[1])?.head;
    return match && head === rowNoun.toLowerCase() ? text.slice(0, match.index) : text;
  }

  private findSkipReason(text: string, predicate: PredicateSummary, unit?: string): string | undefined {
    const { bookkeeping, coordinate, flagValue } = this.vocabulary;
    const { values, valueKind, range, objectCount, subjectCount } = predicate;
    const folded = fold(text).replaceAll('ae', 'a');
    if (bookkeeping.test(folded)) return 'it holds codes, contact details or positions';
    const holdsDegrees = range && (range.min < 0 || holdsForMost(values, (value) => /[.,]\d{3}/.test(value)));
    if (coordinate.test(folded) && !unit && holdsDegrees) return 'it holds coordinates';
    if (valueKind !== 'text' || values.length === 0) return undefined;
    if (holdsForMost(values, (value) => /^\/\S+$|^www\./.test(value))) return 'it points to files or pages';
    if (holdsForMost(values, (value) => value.length > MAX_VALUE_LENGTH)) return 'it gives descriptions';
    const holdsLists = predicate.factCount > subjectCount || values.some((value) => /[,;|]/.test(value));
    if (holdsLists && holdsForMost(values, (value) => CODE_LIST.test(value)))
      return 'it holds lists of codes or numbers';
    if (objectCount === 1 && subjectCount > 1) return 'it has only one value';
    const isFlag = values.every((value) => flagValue.test(value)) || fold(values[0]) === fold(text);
    return isFlag ? 'it is a flag that is stored as text' : undefined;
  }

  private estimateConfidence(
    { label = '', valueType }: PredicateEntry,
    { values }: PredicateSummary,
    header: string,
  ): number | undefined {
    // A label may spell out the header's acronym.
    const wordCount = Math.min(...[label, header].map((text) => text.match(/\p{L}{4,}/gu)?.length ?? 1));
    const confidence = CONFIDENCES.at(wordCount - 1);
    const holdsLists = valueType === 'category' && holdsForMost(values, (value) => /[,;(] ?\p{L}/u.test(value));
    const isDoubtful = this.vocabulary.vague.test(fold(label)) || holdsLists;
    return confidence && isDoubtful ? DOUBTFUL_CONFIDENCE : confidence;
  }

  private analyzeText(text: string, predicate: PredicateSummary, unit?: string): PredicateEntry | undefined {
    const { valueKind, objectCount, subjectCount } = predicate;
    if (valueKind === 'boolean') return this.analyzeBoolean(text);
    if (valueKind === 'number' || valueKind === 'time') return this.analyzeNumber(text, predicate, unit);
    const nominal = this.morphology.parseNominal(text);
    if (!nominal) return undefined;
    // Sampling takes a code only when a table has little else.
    if (this.vocabulary.address.test(fold(nominal.head))) return this.createEntry(nominal, 'code');
    const isCategory = valueKind === 'text' && objectCount <= MAX_CATEGORY_RATIO * subjectCount;
    return this.createEntry(nominal, isCategory ? 'category' : 'entity');
  }

  /** A measure that lacks its unit is only ranked and compared. */
  private createQuantityEntry(
    nominal: Nominal,
    { range, objectCount, subjectCount }: PredicateSummary,
    unit?: string,
  ): PredicateEntry | undefined {
    const entry = { ...this.createEntry(nominal, 'quantity'), unit };
    if (unit || entry.role === 'skip' || this.vocabulary.dimensionless.test(fold(nominal.head))) return entry;
    const hasFewValues = objectCount <= Math.min(MAX_SCALE_SIZE, MAX_CATEGORY_RATIO * subjectCount);
    if (hasFewValues || (range?.areIntegers && range.max <= MAX_SCALE_CODE)) return undefined;
    return { ...entry, role: 'answer', excludedUses: ['forward', 'reverse', 'yes-no'] };
  }

  private createEntry(nominal: Nominal, valueType: ValueType, isPlural = false): PredicateEntry {
    const label = formatNominal(nominal, isPlural);
    const { metadata, naming, time } = this.vocabulary;
    const head = fold(nominal.head);
    const isBare = !label.includes(' ');
    const isGrade = valueType === 'quantity' && head === 'nota';
    const isMetadata =
      (metadata.test(head) && !isGrade && (isBare || valueType === 'entity')) ||
      (naming.test(head) && !time.test(head));
    if (isMetadata) return { label, role: 'skip', skipReason: 'it holds metadata or another name' };
    const isMeasure = ['quantity', 'count', 'date'].includes(valueType);
    return { label, valueType, role: 'clue', excludedUses: isMeasure ? ['reverse', 'yes-no'] : [] };
  }

  /** The label is a verb phrase: "es legendario", "hat Garage". */
  private analyzeBoolean(text: string): PredicateEntry | undefined {
    const { copula, possessive } = this.vocabulary;
    const [first, ...rest] = text.split(' ');
    const owned = first === possessive && this.morphology.parseNominal(rest.join(' '));
    const adjective = this.morphology.inflectAdjective(first === copula ? rest.join(' ') : text, false);
    const label = owned
      ? `${possessive} ${formatNominal(owned, owned.isPlural)}`
      : adjective && `${copula} ${adjective}`;
    return label ? { label, role: 'clue', excludedUses: [] } : undefined;
  }

  private analyzeNumber(text: string, predicate: PredicateSummary, unit?: string): PredicateEntry | undefined {
    const { morphology, vocabulary } = this;
    const { range, valueKind } = predicate;
    const counted = morphology.parseNominal(vocabulary.countOf.exec(text)?.[1] ?? '');
    if (counted?.isPlural) return this.createEntry(counted, 'count', true);
    const nominal = morphology.parseNominal(text);
    const head = fold(nominal?.head ?? '');
    const namesTime = vocabulary.time.test(head) && !nominal?.isPlural;
    const isYear =
      valueKind === 'number' &&
      (namesTime || vocabulary.event.test(head)
        ? range?.areIntegers && range.max <= MAX_YEAR
        : !unit && !nominal?.isPlural && holdsYears('', predicate));
    if (isYear || valueKind === 'time') {
      const dated = namesTime ? nominal : morphology.parseNominal(vocabulary.formatTime(text, isYear === true) ?? '');
      return dated && this.createEntry(dated, isYear ? 'year' : 'date');
    }
    if (!nominal) return undefined;
    if (vocabulary.substance.test(head)) {
      const content = morphology.parseNominal(vocabulary.formatContent(morphology.lang === 'de' ? nominal.head : text));
      return content && this.createQuantityEntry(content, predicate, unit);
    }
    if (nominal.isPlural && !vocabulary.measure?.test(head))
      return range?.areIntegers && !unit ? this.createEntry(nominal, 'count', true) : undefined;
    const isOrdinal = !unit && vocabulary.ordinal.test(head);
    return isOrdinal ? this.createEntry(nominal, 'ordinal') : this.createQuantityEntry(nominal, predicate, unit);
  }
}

function formatNominal(nominal: Nominal, isPlural: boolean): string {
  return [...nominal.adjectiveStems.map((stem) => `${stem}e`), nominal.inflect(isPlural)].join(' ');
}

/**
 * The labels are English if most of their words are, and either the target language explains no label or English
 * explains over twice as many of those that only one language explains.
 */
function hasEnglishLabels({ predicates }: SchemaSummary, entries: (PredicateEntry | undefined)[]): boolean {
  const labels = predicates.map(({ label }) => identifierToWords(label));
  const words = labels.flatMap((label) => label.match(/\p{L}{3,}/gu) ?? []);
  if (2 * words.filter(isKnown).length < words.length) return false;
  const isEnglish = labels.map((label) => label.split(' ').every(isKnown));
  const englishOnlyCount = entries.filter((entry, index) => !entry && isEnglish[index]).length;
  const foreignOnlyCount = entries.filter((entry, index) => entry?.label && !isEnglish[index]).length;
  return !entries.some((entry) => entry?.label) || englishOnlyCount > 2 * foreignOnlyCount;
}

export const headerAnnotator: SchemaAnnotator = {
  name: 'headers',
  source: 'rules',
  annotate(summary, { prior }) {
    const lang = getPrimaryLanguage(summary.lang);
    const vocabulary = HEADER_VOCABULARIES.get(lang);
    const morphology = vocabulary && getMorphology(lang);
    if (!vocabulary || !morphology) return {};
    const analyzer = new HeaderAnalyzer(morphology, vocabulary);
    const rowNamings = summary.classes.map((type): [string, TableEntry] => [
      type.iri,
      nameDatedRows(type, summary.predicates, analyzer.analyzeClass(type), vocabulary),
    ]);
    const types = Object.fromEntries(rowNamings.map(([iri, { noun }]) => [iri, { noun }]));
    const entries = summary.predicates.map((predicate) =>
      analyzer.analyzePredicate(
        { ...predicate, label: prior.predicates?.[predicate.iri]?.label ?? predicate.label },
        prior.types?.[predicate.subjectClass ?? '']?.noun ?? types[predicate.subjectClass ?? '']?.noun,
      ),
    );
    if (hasEnglishLabels(summary, entries)) return {};
    const predicates = summary.predicates.map((predicate, index): [string, Annotated<PredicateEntry>] => {
      const skipReason = findMetadataReason(predicate.label, predicate);
      const valueLabels = findMonthLabels(predicate.label, predicate, lang);
      const entry = { ...entries[index], valueLabels, ...(skipReason && ({ role: 'skip', skipReason } as const)) };
      return [predicate.iri, { ...entry, says: [], confidence: skipReason ? CONFIDENCES[0] : (entry.confidence ?? 0) }];
    });
    const tables = Object.fromEntries(rowNamings);
    return { lang, tables, predicates: Object.fromEntries(predicates), types };
  },
};
