// The child process of QueryExecutor.
import { type Engine, openSparqlEngine, openSqlEngine } from './engines.ts';
import type { ExecutorMessage, ExecutorRequest } from './executor.ts';

const engines: Partial<Record<ExecutorRequest['language'], Engine>> = {};

function sendMessage(message: ExecutorMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

process.on('message', async ({ language, text, paths, readOptions }: ExecutorRequest) => {
  try {
    engines[language] ??= language === 'sql' ? openSqlEngine(paths) : await openSparqlEngine(paths, readOptions);
  } catch (error) {
    await sendMessage({ inputError: (error as Error).message });
    return;
  }
  await sendMessage({ started: true });
  try {
    await sendMessage({ rows: engines[language](text) });
  } catch (error) {
    // A trap leaves Oxigraph's memory corrupt, so the parent must start another process.
    if (error instanceof Error && error.name === 'RuntimeError') process.exit(1);
    await sendMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
