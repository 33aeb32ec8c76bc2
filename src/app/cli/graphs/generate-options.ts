import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  generateOptionsSchema,
  LEVELS,
  parseOptions,
  QUESTION_TYPES,
  type Settings,
  SHAPES,
  VARIANTS,
} from '../../../common/index.ts';
import { collectValues, parseList, parseNumber } from '../terminal.ts';

/** `easy`, `easy,hard` or `easy=50,medium=30,hard=20`. */
function parseLevels(text: string): Record<string, number> {
  const shares = parseList(text.toLowerCase()).map((item) => item.split(/[=:]/));
  if (shares.some(([level]) => !LEVELS.some((known) => known === level)))
    throw new InvalidArgumentError(`Levels are ${LEVELS.join(', ')}.`);
  return Object.fromEntries(shares.map(([level, share = '1']) => [level, parseNumber(share.replace(/%$/, ''))]));
}

type Parser = (text: string, previous: never) => unknown;

const FLAGS: [setting: keyof typeof generateOptionsSchema.shape, flags: string, parse?: Parser, hint?: string][] = [
  ['count', '-n, --count <n>', parseNumber, 'default: 20'],
  ['seed', '--seed <n>', parseNumber, 'default: 1'],
  ['hops', '--hops <list>', (text) => parseList(text).map(parseNumber), 'such as 1,2'],
  ['shapes', '--shape <list>', parseList, SHAPES.join(', ')],
  ['preset', '--preset <name>', (text) => text, 'rag, quiz'],
  ['predicates', '--predicate <name>', collectValues, 'repeatable'],
  ['types', '--type <name>', collectValues, 'repeatable'],
  ['topics', '--topic <name>', collectValues, 'repeatable'],
  ['where', '--where <column=value>', collectValues, 'repeatable'],
  ['cover', '--cover'],
  ['difficulty', '--difficulty <levels>', parseLevels, 'hard, or easy,hard, or easy=50,medium=30,hard=20'],
  ['paired', '--paired'],
  ['variants', '--variants <list>', parseList, VARIANTS.join(', ')],
  ['questionType', '--question-type <type>', (text) => text, QUESTION_TYPES.join(', ')],
  ['choices', '--choices <n>', parseNumber],
  ['maxAnswers', '--max-answers <n>', parseNumber, 'default: 8'],
  ['complete', '--complete'],
  [
    'writer',
    '--writer <name>',
    (text) => text,
    `${generateOptionsSchema.shape.writer.unwrap().options.join(', ')}; default: auto`,
  ],
];

export function addGenerateOptions(command: Command): Command {
  for (const [setting, flags, parse, hint] of FLAGS) {
    const option = new Option(flags, `${generateOptionsSchema.shape[setting].description}${hint ? ` (${hint})` : ''}`);
    command.addOption(parse ? option.argParser(parse as (text: string, previous: unknown) => unknown) : option);
  }
  return command;
}

export function parseGenerateFlags(flags: object): Settings {
  const given = FLAGS.map(([setting, names]) => [
    setting,
    (flags as Record<string, unknown>)[new Option(names).attributeName()],
  ]);
  return parseOptions(generateOptionsSchema, Object.fromEntries(given));
}
