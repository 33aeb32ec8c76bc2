import { signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { ExplorationLine, Progress } from '../../server/schemas.ts';
import { Action } from '../action.ts';
import { readFileText, readJsonLines, request } from '../api.ts';
import { DocumentBrowser } from '../components/document-browser.tsx';
import { type Choices, FileButton, Select, TextField } from '../components/fields.tsx';
import { useFileDrop } from '../components/file-drop.ts';
import { Icon } from '../components/icon.tsx';
import { EmptyState, ErrorMessage, Heading, JobProgress } from '../components/messages.tsx';
import { formatNumber, splitLines } from '../format.ts';
import { navigate, route } from '../route.ts';
import { getServerStatus, graph, graphs } from '../state.ts';
import { Findings } from './findings.tsx';

const EXAMPLE = { graph: 'power-tools', source: 'example' };
const UPLOADED = 'uploaded';
const exploring = new Action();
const progress = signal<Progress>();

async function explore(body: object, signal: AbortSignal): Promise<void> {
  progress.value = undefined;
  for await (const events of readJsonLines<ExplorationLine>(await request('explorations', { body, signal }))) {
    for (const event of events) {
      if ('progress' in event) progress.value = event.progress;
      else if (route.value[0] === 'explore') navigate(`explore/${event.exploration.id}`);
    }
  }
}

async function readLog(file: File): Promise<string> {
  const [first, second] = await file.slice(0, 2).bytes();
  if (first !== 0x1f || second !== 0x8b) return readFileText(file);
  const blob = await new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).blob().catch(() => {
    throw new Error(`${file.name}: the gzip data is truncated or damaged.`);
  });
  return readFileText(new File([blob], file.name));
}

function Searching(): VNode {
  const { stage = 'Starting', done, total } = progress.value ?? {};
  return (
    <JobProgress
      action={exploring}
      label={done === undefined ? `${stage}…` : `${stage}: ${formatNumber(done)}`}
      done={done}
      total={total}
    />
  );
}

function ExploreForm(): VNode {
  const { sources, limits } = getServerStatus();
  const source = useSignal(sources[0].id);
  const isExample = source.value === EXAMPLE.source && graph.value?.origin !== 'upload';
  const graphId = useSignal((!isExample && graph.value?.id) || EXAMPLE.graph);
  const [seeds, searches] = [useSignal(''), useSignal('200')];
  const log = useSignal<File>();
  const selectLog = ([file]: File[]): void => {
    log.value = file;
    source.value = UPLOADED;
  };
  useFileDrop(selectLog);
  const run = exploring.on(async (signal) => {
    const file = source.value === UPLOADED && log.value;
    const body = {
      graph: graphId.value,
      source: file ? { name: file.name.slice(-120), text: await readLog(file) } : source.value,
      seeds: seeds.value.trim() ? splitLines(seeds.value) : undefined,
      maxIterations: Number(searches.value),
      // Half of the searches go to the seeds, and half to what those find.
      maxSeeds: Math.ceil(Number(searches.value) / 2),
    };
    await explore(body, signal);
  });
  const offered = [...sources, ...(log.value ? [{ id: UPLOADED, name: log.value.name }] : [])];
  const toChoices = (items: { id: string; name: string }[]): Choices => items.map(({ id, name }) => [id, name]);
  return (
    <form class="card stack side" aria-label="Options" onSubmit={run}>
      <Select label="Facts" value={graphId} choices={toChoices(graphs.value)} />
      <div class="stack tight">
        <Select label="Where to search" value={source} choices={toChoices(offered)} />
        <FileButton onFiles={selectLog}>
          <Icon name="up" />
          Use your own query log
        </FileButton>
        {sources.length === 1 && <small>To search the web, name a source when you start Querist.</small>}
      </div>
      <TextField
        label="Seed questions"
        value={seeds}
        rows={3}
        hint="One a line. Left empty, they are written from the facts."
      />
      <TextField label="Searches, at most" type="number" min={1} max={limits.searches} value={searches} required />
      <ErrorMessage of={exploring} />
      {exploring.busy.value ? (
        <Searching />
      ) : (
        <button type="submit" class="primary">
          Explore
        </button>
      )}
    </form>
  );
}

export function ExploreView(): VNode {
  const empty = (
    <EmptyState title="Nothing explored yet">
      Give a query log to see what people ask, what your facts answer, and where the gaps are.
    </EmptyState>
  );
  return (
    <div class="stack">
      <Heading title="Explore">Find the questions that people really ask about your facts.</Heading>
      <DocumentBrowser view="explore" path="explorations" name="Exploration" form={<ExploreForm />} empty={empty}>
        {(id) => <Findings key={id} id={id} />}
      </DocumentBrowser>
    </div>
  );
}
