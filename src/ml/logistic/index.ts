// Logistic regression over hashed features.
import { hashText, Random } from '../../common/index.ts';

const WEIGHT_COUNT = 2 ** 20;

export interface TrainingExample {
  active: number[];
  target: number;
}

export const hashFeatures = (features: string[]): number[] =>
  features.map((feature) => hashText(feature) % WEIGHT_COUNT);

export function predictProbability(weights: Float32Array, active: number[]): number {
  return 1 / (1 + Math.exp(-active.reduce((sum, feature) => sum + weights[feature], 0)));
}

/** AdaGrad. */
export function fitLogistic(
  examples: TrainingExample[],
  { epochs, learningRate }: { epochs: number; learningRate: number },
): Float32Array {
  const weights = new Float32Array(WEIGHT_COUNT);
  const squares = new Float32Array(WEIGHT_COUNT).fill(1);
  const random = new Random(1);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { active, target } of random.shuffle(examples)) {
      const error = predictProbability(weights, active) - target;
      for (const feature of active) {
        squares[feature] += error * error;
        weights[feature] -= (learningRate * error) / Math.sqrt(squares[feature]);
      }
    }
  }
  return weights;
}
