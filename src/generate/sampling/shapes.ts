// The variants of each question shape, and the mixes in which shapes are drawn.
import type { Preset, Settings, Shape } from '../../common/index.ts';
import {
  classAggregateStrategy,
  classDegreeStrategy,
  namedAggregateStrategy,
  namedDegreeStrategy,
} from './strategies/aggregates.ts';
import {
  classIntervalStrategy,
  classRangeStrategy,
  classThresholdStrategy,
  classYearStrategy,
  namedIntervalStrategy,
  namedRangeStrategy,
  namedThresholdStrategy,
  namedYearStrategy,
} from './strategies/filters.ts';
import { falsePremiseStrategy, unanswerableStrategy } from './strategies/no-answer.ts';
import { observationLookupStrategy, observationRankStrategy } from './strategies/observations.ts';
import { countStrategy, definitionStrategy, edgeStrategy, selectStrategy } from './strategies/paths.ts';
import {
  classOrdinalStrategy,
  classSuperlativeStrategy,
  eitherOrStrategy,
  namedOrdinalStrategy,
  namedSuperlativeStrategy,
} from './strategies/rankings.ts';
import {
  classAbsenceStrategy,
  exclusionStrategy,
  namedAbsenceStrategy,
  unionStrategy,
} from './strategies/set-operations.ts';
import type { Strategy } from './strategies/strategy.ts';
import { yesNoStrategy } from './strategies/yes-no.ts';
import type { Move } from './walker.ts';

export interface QueryShape {
  shape: Shape;
  strategy: Strategy;
  moves: Move[];
  hopCount: number;
  weight: number;
}

export type MixOptions = Partial<Pick<Settings, 'shapes' | 'hops' | 'preset' | 'choices' | 'paired'>>;

type Variant = [strategy: Strategy, hopCount: number, relativeWeight: number, ...moves: Move[]];

const VARIANTS: Record<Shape, Variant[]> = {
  single: [[selectStrategy, 1, 1]],
  chain: [
    [selectStrategy, 2, 18, 'extend'],
    [selectStrategy, 3, 0.8, 'extend', 'extend'],
    [selectStrategy, 4, 0.1, 'extend', 'extend', 'extend'],
  ],
  intersection: [
    [selectStrategy, 2, 11, 'narrow'],
    [selectStrategy, 3, 0.7, 'narrow', 'narrow'],
  ],
  mixed: [
    [selectStrategy, 3, 16, 'narrow', 'extend'],
    [observationLookupStrategy, 3, 16],
    [selectStrategy, 3, 16, 'extend', 'narrow'],
    [selectStrategy, 4, 1, 'narrow', 'extend', 'extend'],
    [selectStrategy, 4, 1, 'extend', 'narrow', 'extend'],
    [selectStrategy, 4, 1, 'extend', 'extend', 'narrow'],
    [selectStrategy, 4, 1, 'narrow', 'extend', 'narrow'],
  ],
  mediator: [
    [selectStrategy, 1, 9, 'mediate'],
    [selectStrategy, 2, 1.5, 'mediate', 'extend'],
    [edgeStrategy, 1, 6],
  ],
  count: [
    [countStrategy, 1, 3],
    [countStrategy, 2, 0.5, 'narrow'],
    [countStrategy, 2, 0.3, 'extend'],
  ],
  'yes-no': [[yesNoStrategy, 1, 1]],
  comparison: [
    [eitherOrStrategy, 2, 3],
    [classThresholdStrategy, 1, 1],
    [namedThresholdStrategy, 2, 1.5],
  ],
  superlative: [
    [classSuperlativeStrategy, 1, 1.5],
    [namedSuperlativeStrategy, 2, 2.5],
    [observationRankStrategy, 3, 10],
  ],
  definition: [[definitionStrategy, 1, 1]],
  aggregate: [
    [classAggregateStrategy, 1, 1],
    [namedAggregateStrategy, 2, 4],
    [classDegreeStrategy, 1, 1],
    [namedDegreeStrategy, 2, 1],
  ],
  negation: [
    [exclusionStrategy, 2, 6],
    [namedAbsenceStrategy, 2, 1],
    [classAbsenceStrategy, 1, 1],
  ],
  union: [[unionStrategy, 2, 1]],
  ordinal: [
    [classOrdinalStrategy, 1, 1],
    [namedOrdinalStrategy, 2, 2],
  ],
  range: [
    [classRangeStrategy, 1, 1],
    [namedRangeStrategy, 2, 2],
  ],
  time: [
    [classYearStrategy, 1, 2],
    [namedYearStrategy, 2, 4],
    [classIntervalStrategy, 2, 1],
    [namedIntervalStrategy, 3, 1],
    [observationRankStrategy, 3, 6],
  ],
  unanswerable: [[unanswerableStrategy, 1, 1]],
  'false-premise': [[falsePremiseStrategy, 2, 1, 'narrow']],
};

type Mix = Partial<Record<Shape, number>>;

/** Relative weights. A shape that the graph cannot give leaves its part to the others. */
const MIXES: Record<Preset | 'default', Mix> = {
  default: {
    single: 34,
    chain: 19,
    intersection: 12,
    mixed: 2.6,
    mediator: 16,
    count: 4,
    'yes-no': 5,
    comparison: 5.5,
    superlative: 14,
    definition: 44,
  },
  rag: {
    single: 20,
    chain: 14,
    intersection: 8,
    mixed: 5,
    mediator: 6,
    count: 5,
    'yes-no': 5,
    comparison: 5,
    superlative: 12,
    definition: 14,
    aggregate: 5,
    negation: 5,
    union: 3,
    ordinal: 3,
    range: 3,
    time: 6,
    unanswerable: 8,
    'false-premise': 6,
  },
  quiz: { single: 60, chain: 10, intersection: 10, mediator: 8, comparison: 6, superlative: 16, definition: 60 },
};
/** For a shape that is requested by name and that the mix lacks. */
const REQUESTED_SHAPE_WEIGHT = 15;

function isBinaryShape({ strategy }: QueryShape): boolean {
  return strategy === yesNoStrategy || strategy === eitherOrStrategy;
}

/** The variants that a run draws, with their weights. */
export function listQueryShapes(options: MixOptions): QueryShape[] {
  const { hops, preset, choices, paired } = options;
  const mix = MIXES[preset ?? 'default'];
  const requested = options.shapes ?? (paired ? (['chain', 'mixed'] as const) : undefined);
  const shapes = (Object.keys(VARIANTS) as Shape[]).filter(
    (shape) => requested?.some((own) => own === shape) ?? mix[shape],
  );
  return shapes
    .flatMap((shape) => {
      const totalWeight = VARIANTS[shape].reduce((sum, [, , weight]) => sum + weight, 0);
      return VARIANTS[shape].map(([strategy, hopCount, weight, ...moves]): QueryShape => {
        return {
          shape,
          strategy,
          moves,
          hopCount,
          weight: ((mix[shape] ?? REQUESTED_SHAPE_WEIGHT) * weight) / totalWeight,
        };
      });
    })
    .filter(({ hopCount }) => hops?.includes(hopCount) ?? true)
    .filter((variant) => !isBinaryShape(variant) || requested || (choices ?? 2) === 2);
}
