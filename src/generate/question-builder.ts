// Turns a validated instance into a question record: its level, words, options and evidence.
import { hash } from 'node:crypto';
import { toFoldedWords } from '../common/english/index.ts';
import {
  type Level,
  memoizeWeakly,
  mix,
  QUESTION_VERSION,
  type Question,
  Random,
  type Settings,
  type Shape,
} from '../common/index.ts';
import { type LanguagePack, selectLanguagePack } from '../language/index.ts';
import { type CypherContext, collectEvidence, toCypher } from '../query/index.ts';
import type { EntityMention, Profile } from '../schema/index.ts';
import { listAnswers } from './answers.ts';
import { DifficultyEstimator } from './difficulty/index.ts';
import { buildChoices, listStatedChoices, toLabelled } from './distractors/index.ts';
import { explainEvidence, writeCorrection } from './explanation.ts';
import { usesDatabase, writeGoldSql } from './gold-sql.ts';
import type { QueryInstance } from './instances/index.ts';
import { leaksInMentions, leaksInText, type Rejection } from './validation/index.ts';

export interface BuildOptions {
  /** A question of another level is rejected. */
  levels?: readonly Level[];
  /** A wording to use in place of the pack's. It must keep the same guarantees. */
  text?: string;
}

/** Not counting a definition that the question quotes. */
const MAX_QUESTION_LENGTH = 260;

const getEstimator = memoizeWeakly((profile: Profile) => new DifficultyEstimator(profile));

const getCypherContext = memoizeWeakly(
  (profile: Profile): CypherContext => ({
    graph: profile.graph,
    getLabel: profile.labels.getLabel,
    isUndirected: (iri) => profile.getPredicate(profile.graph.terms.findIri(iri))?.symmetric ?? false,
  }),
);

/** The mention as it stands in `text`. An observation may be split into its subject and its qualifier. */
function findShownMention(text: string, mention: EntityMention): EntityMention | undefined {
  if (text.includes(mention.answer.label)) return mention;
  const { observation } = mention;
  // Another language has its own preposition.
  const qualifier = observation?.qualifier.slice(observation.qualifier.indexOf(' '));
  return observation && qualifier && text.includes(qualifier) ? findShownMention(text, observation.subject) : undefined;
}

export function computeQuestionId(key: string): string {
  return `q-${hash('sha1', key).slice(0, 12)}`;
}

export class QuestionBuilder {
  readonly pack: LanguagePack;
  readonly seed: number;
  readonly settings: Settings;
  private readonly estimator: DifficultyEstimator;

  constructor(profile: Profile, settings: Settings) {
    this.settings = settings;
    this.pack = selectLanguagePack(profile);
    this.seed = mix(settings.seed, Math.floor(settings.seed / 2 ** 32));
    this.estimator = getEstimator(profile);
  }

  /** Random numbers that depend only on the run's seed and on the question. */
  createRandom(id: string): Random {
    return new Random(mix(this.seed, Number.parseInt(id.slice(2, 10), 16)));
  }

  build(instance: QueryInstance, shape: Shape, options: BuildOptions = {}): Question | Rejection {
    const { settings, pack } = this;
    const { profile, template, parameters, exemplar, contradiction } = instance;
    const mentions = instance.listMentions();
    if (leaksInMentions(instance, mentions)) return 'answer-leak';
    const difficulty = this.estimator.rate(instance);
    if (options.levels && !options.levels.includes(difficulty.level)) return 'other-level';
    const sparql = template.toSparql(parameters);
    const id = computeQuestionId(sparql);
    const random = this.createRandom(id);

    const written = pack.writeQuestion(instance, { random, complete: settings.complete, writer: settings.writer });
    if (written.refusal) return written.refusal;
    const text = options.text ?? written.text;
    if (text.length > MAX_QUESTION_LENGTH + (shape === 'definition' ? mentions[0].text.length : 0))
      return 'hard-to-read';
    const shown = mentions.map((mention) => findShownMention(text, mention));
    if (!shown.every((mention) => mention !== undefined)) return 'no-form';
    const answers = listAnswers(instance, pack);
    const proven = contradiction ?? instance;
    const evidence = collectEvidence(proven.evaluation);
    if (!exemplar && leaksInText(instance, answers, evidence, text)) return 'answer-leak';
    const choices =
      listStatedChoices(instance, random, settings.choices !== undefined) ??
      (settings.choices
        ? buildChoices(instance, answers, {
            count: settings.choices,
            level: difficulty.level,
            random,
            pack,
            questionWords: toFoldedWords(text),
          })
        : undefined);
    if (settings.choices && !choices) return 'no-distractors';
    const sql = profile.graph.sqlMapping && writeGoldSql(instance);
    if (!sql && usesDatabase(instance)) return 'no-sql';

    const { facts, sources, passages, explanation } = explainEvidence(proven, evidence, pack);
    return {
      id,
      question: text,
      lang: pack.lang === 'en' ? undefined : pack.lang,
      answers,
      answerable: exemplar ? false : undefined,
      correction: contradiction && writeCorrection(contradiction, evidence, pack),
      mentions: shown.map(({ answer }) => toLabelled(answer)),
      choices,
      facts,
      sources,
      passages,
      explanation,
      sparql,
      cypher: profile.graph.isPropertyGraph ? toCypher(getCypherContext(profile), instance.evaluation) : undefined,
      sql,
      shape,
      hops: template.hopCount,
      difficulty,
      writer: written.writer,
      version: QUESTION_VERSION,
    };
  }
}
