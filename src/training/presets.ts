import { InputError } from '../common/index.ts';
import { type Settings, settingsSchema } from '../ml/model/index.ts';

/** Section 4 of Kumar et al. (2019). They state no batch size. */
const paper: Settings = {
  source: 'triples',
  answerEncoding: true,
  width: 512,
  heads: 8,
  feedForward: 2048,
  encoderLayers: 6,
  decoderLayers: 6,
  entityWidth: 50,
  beam: 10,
  samples: 0,
  epochs: 15,
  batchSize: 64,
  schedule: 'noam',
  learningRate: 2,
  warmupSteps: 800,
  beta2: 0.998,
  weightDecay: 0,
  dropout: 0.1,
  wordDropout: 0,
  labelSmoothing: 0.1,
  averaging: 0,
  minCount: 2,
  keep: 'perplexity',
};

export const PRESETS: Record<string, Settings> = {
  'mhqg-ae': paper,
  mhqg: { ...paper, answerEncoding: false },
  best: {
    ...paper,
    source: 'words',
    width: 256,
    heads: 4,
    feedForward: 512,
    encoderLayers: 2,
    decoderLayers: 2,
    samples: 100,
    epochs: 22,
    schedule: 'linear',
    learningRate: 0.0018,
    warmupSteps: 200,
    beta2: 0.98,
    weightDecay: 0.1,
    dropout: 0.25,
    wordDropout: 0.2,
    labelSmoothing: 0.05,
    averaging: 0.1,
    minCount: 3,
  },
};

export function getPresetSettings(name: string): Settings {
  if (Object.hasOwn(PRESETS, name)) return PRESETS[name];
  throw new InputError(`There is no preset "${name}". Choose one of ${Object.keys(PRESETS).join(', ')}.`);
}

export function overrideSettings(settings: Settings, changes: Record<string, unknown> = {}): Settings {
  const parsed = settingsSchema.safeParse({ ...settings, ...changes });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue.code === 'unrecognized_keys') {
    throw new InputError(`There is no setting "${issue.keys[0]}". Choose from ${Object.keys(settings).join(', ')}.`);
  }
  throw new InputError(`The setting ${issue.path.join('.')} is wrong: ${issue.message}.`);
}
