// A model is a directory: `model.json` describes it, and `weights.safetensors` names the description that it belongs to.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError, readText, writeAtomically } from '../../common/index.ts';
import { readWeights, type Weights, writeWeights } from '../nn/index.ts';
import { ModelConfig } from './config.ts';
import { architectureSchema, settingsSchema } from './settings.ts';
import { Vocabulary } from './vocabulary.ts';

const FORMAT = 'querist-model';
/** Version 2 differs only in allowing 16-bit weights, so a model is written as version 1 where it can be. */
const VERSION = 2;
export const DESCRIPTION_FILE = 'model.json';
export const WEIGHTS_FILE = 'weights.safetensors';

const symbols = z.array(z.string()).min(1);
const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const descriptionSchema = z.object({
  settings: settingsSchema,
  levels: symbols,
  words: symbols,
  entities: symbols,
  predicates: symbols,
});

export interface StoredModel {
  config: ModelConfig;
  weights: Weights;
}

export type ModelDescription = z.infer<typeof descriptionSchema>;

export function describeModel({ settings, levels, vocabularies }: ModelConfig): ModelDescription {
  const { words, entities, predicates } = vocabularies;
  return { settings, levels, words: words.symbols, entities: entities.symbols, predicates: predicates.symbols };
}

export function restoreConfig({ settings, levels, ...lists }: ModelDescription): ModelConfig {
  const [words, entities, predicates] = [lists.words, lists.entities, lists.predicates].map((l) => new Vocabulary(l));
  return new ModelConfig(settings, { words, entities, predicates }, levels);
}

/** Covers everything that the weights depend on. The search and learning settings may be edited. */
function computeFingerprint(config: ModelConfig): string {
  const description = { ...describeModel(config), settings: architectureSchema.parse(config.settings) };
  return createHash('sha256').update(JSON.stringify(description)).digest('hex');
}

/** `origin` records how the model was made; nothing depends on it. `half` rounds the weights to 16 bits. */
export async function saveModel(
  directory: string,
  { config, weights }: StoredModel,
  origin: object,
  half = false,
): Promise<void> {
  const description = { format: FORMAT, version: half ? 2 : 1, origin, ...describeModel(config) };
  await writeAtomically(join(directory, DESCRIPTION_FILE), [`${JSON.stringify(description, undefined, 1)}\n`]);
  await writeWeights(
    join(directory, WEIGHTS_FILE),
    weights,
    { description: computeFingerprint(config) },
    half ? 'BF16' : 'F32',
  );
}

function parseDescription(path: string, text: string): ModelConfig {
  try {
    const json: unknown = JSON.parse(text);
    const { version } = envelopeSchema.parse(json);
    if (version > VERSION) {
      throw new InputError(`${path} has format version ${version}, and this Querist reads ${VERSION}. Update Querist.`);
    }
    return restoreConfig(descriptionSchema.parse(json));
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
    const reason = issue ? `${issue.path.join('.')}: ${issue.message}` : 'it is not valid JSON';
    throw new InputError(`${path} is damaged, or describes no Querist model (${reason}).`, { cause });
  }
}

export async function readModel(directory: string): Promise<StoredModel> {
  const [descriptionPath, weightsPath] = [join(directory, DESCRIPTION_FILE), join(directory, WEIGHTS_FILE)];
  if (!existsSync(descriptionPath)) {
    throw new InputError(
      `${directory} is not a model: it has no ${DESCRIPTION_FILE}. Name a directory that train wrote.`,
    );
  }
  const config = parseDescription(descriptionPath, await readText(descriptionPath));
  const { weights, metadata } = await readWeights(weightsPath);
  if (metadata.description !== computeFingerprint(config)) {
    throw new InputError(`${weightsPath} does not match ${descriptionPath}. Take both files from the same model.`);
  }
  if (config.encoding.markCount !== weights.get('marks')?.shape[1] && config.settings.source === 'draft')
    throw new InputError(
      `${directory} reads drafts as another Querist did. Make it again with querist train --from shipped.`,
    );
  return { config, weights };
}
