import { Command, Option } from 'commander';
import { InputError, ServiceError } from '../../../common/index.ts';
import type { System } from '../../../evaluation/run/index.ts';
import { runInterruptibly } from '../graphs/interrupt.ts';
import { protectInputs } from '../protect-inputs.ts';
import { parseNumber, printNote, showProgress, writeOutput } from '../terminal.ts';
import { readSet } from './read-set.ts';

interface Flags {
  command?: string;
  url?: string;
  module?: string;
  model?: string;
  systemPrompt?: string;
  output?: string;
  resume?: boolean;
  concurrency?: number;
  timeout?: number;
  retries?: number;
}

async function createSystem(flags: Flags): Promise<System> {
  const { command, url, module, model, systemPrompt, concurrency, timeout, retries } = flags;
  const systems = await import('../../../evaluation/run/index.ts');
  const limits = { concurrency, retries, timeoutMs: timeout === undefined ? undefined : timeout * 1000 };
  const isChat = url && (model !== undefined || /\/(?:v1|chat\/completions)\/?(?:\?|$)/.test(url));
  if (!isChat && (model ?? systemPrompt) !== undefined)
    throw new InputError('--model and --system-prompt are for an OpenAI-compatible server. Give --url and --model.');
  if (command) return systems.createCommandSystem(command, limits);
  if (module) return systems.loadModuleSystem(module, limits);
  if (!url) throw new InputError('Name the system to run, with --command, --url or --module.');
  if (!/^https?:\/\//i.test(url)) throw new InputError('--url must start with http:// or https://.');
  // Not QUERIST_LLM_KEY, which belongs to the annotator's server and must not reach another.
  const key = process.env.QUERIST_RUN_KEY;
  return isChat
    ? systems.createChatSystem(url, { ...limits, model, key, systemPrompt })
    : systems.createHttpSystem(url, { ...limits, key });
}

async function runSet(set: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const { output, resume, concurrency } = flags;
  const path = output === '-' ? undefined : output;
  if (resume && !path) throw new InputError('--resume needs the file that the run was writing. Name it with -o.');
  await protectInputs([set, flags.module], path);
  const questions = await Array.fromAsync(readSet(set));
  const system = await createSystem(flags);
  const { askQuestions, runToFile } = await import('../../../evaluation/run/index.ts');
  const options = { concurrency, signal, onProgress: showProgress };
  const errors = path ? await runToFile(questions, system, path, { ...options, resume }) : [];
  if (!path)
    for await (const reply of askQuestions(questions, system, options)) {
      if (reply.error) errors.push(reply.error);
      await writeOutput(undefined, [`${JSON.stringify(reply)}\n`]);
    }
  if (errors.length === 0) return printNote(`${path ?? 'Done'}: replies to ${questions.length} questions`);
  const advice = path ? ' --resume asks them again.' : '';
  throw new ServiceError(
    `${errors.length} of ${questions.length} questions got no reply.${advice} First error: ${errors[0]}`,
  );
}

export const runCommand: Command = new Command('run')
  .description("put a set's questions to your system, and save its replies")
  .argument('<set>', 'JSON Lines from "querist generate"; - for standard input')
  .addOption(
    new Option(
      '--command <command>',
      'a shell command that reads one question on standard input and prints its reply',
    ).conflicts(['url', 'module']),
  )
  .addOption(
    new Option('--url <url>', 'an endpoint that takes a POST of {"id", "question"} (key: QUERIST_RUN_KEY)').conflicts(
      'module',
    ),
  )
  .option('--model <name>', 'the URL is an OpenAI-compatible server; ask this model')
  .option('--system-prompt <text>', 'a system message for that model')
  .option('--module <file>', 'a JavaScript module whose default export takes a question and returns its reply')
  .option('-o, --output <file>', 'where to write the replies, as JSON Lines (default: standard output)')
  .option('--resume', 'keep the replies in the output file, and ask only the rest')
  .option('--concurrency <n>', 'questions in flight (default: 4)', parseNumber)
  .option('--timeout <seconds>', 'for one attempt (default: 60)', parseNumber)
  .option('--retries <n>', 'further attempts after a failure (default: 2)', parseNumber)
  .action(async (set: string, flags: Flags): Promise<void> => {
    process.exitCode = await runInterruptibly((signal) => runSet(set, flags, signal));
  });
