import type { VNode } from 'preact';
import type { GraphInfo } from '../../server/schemas.ts';
import { DeleteButton } from '../components/buttons.tsx';
import { FileButton, Select, TextField } from '../components/fields.tsx';
import { isDraggingFiles } from '../components/file-drop.ts';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage, Heading, JobProgress } from '../components/messages.tsx';
import { useScrollIntoView } from '../components/scroll.ts';
import { formatTime } from '../format.ts';
import { mentionsReadingOptions } from '../page-messages.ts';
import { deleteGraph, graph, graphs, loading, openGraph } from '../state.ts';
import { Introduction } from './introduction.tsx';
import { Report } from './report.tsx';
import { lastFiles, loadFiles, readOptions, rereadFiles } from './upload.ts';

function ReadingOptions(): VNode {
  const automatic: [string, string] = ['', 'Automatic'];
  return (
    <details class="table-options" open={mentionsReadingOptions(loading.error.value) || undefined}>
      <summary>Reading options</summary>
      <div class="fields">
        <TextField label="Header row" type="number" min={1} value={readOptions.headerRow} placeholder="Automatic" />
        <TextField label="Sheet" value={readOptions.sheet} placeholder="All" maxLength={200} />
        <Select
          label="Each row is"
          value={readOptions.rows}
          choices={[automatic, ['entities', 'One thing'], ['triples', 'One fact']]}
        />
        <Select
          label="01/02/2024 is"
          value={readOptions.dateOrder}
          choices={[automatic, ['dmy', '1 February'], ['mdy', 'January 2']]}
        />
        <Select
          label="Decimal mark"
          value={readOptions.decimalMark}
          choices={[automatic, ['.', 'Point: 1.5'], [',', 'Comma: 1,5']]}
        />
        <TextField label="Character set" value={readOptions.encoding} placeholder="Automatic" maxLength={40} />
        <TextField
          label="Unnamed links mean"
          value={readOptions.relation}
          placeholder="is twinned with"
          maxLength={200}
        />
      </div>
      {lastFiles.value.length > 0 && (
        <button type="button" onClick={rereadFiles}>
          Read the files again
        </button>
      )}
    </details>
  );
}

function DropZone(): VNode {
  return (
    <div class={isDraggingFiles.value ? 'drop over' : 'drop'}>
      <h2>Drop your files here</h2>
      <p class="muted">
        A spreadsheet will do: Excel, OpenDocument or CSV. So will SQLite, JSON, Parquet, RDF, OBO and GraphML.
      </p>
      <FileButton primary={!graph.value} multiple onFiles={loadFiles}>
        <Icon name="up" />
        Choose files
      </FileButton>
      <ReadingOptions />
    </div>
  );
}

function GraphChoice({ id, name, origin, created }: GraphInfo): VNode {
  const isOpen = graph.value?.id === id;
  const from = { operator: 'Given at start-up', example: 'Example', upload: `Loaded ${formatTime(created)}` }[origin];
  return (
    <li class="row tight">
      <button
        type="button"
        class="choice grow"
        aria-pressed={isOpen}
        onClick={() => loading.run((signal) => openGraph(id, signal))}
      >
        <span class="grow">
          <b>{name}</b> <small>{from}</small>
        </span>
        {isOpen && <Icon name="check" />}
      </button>
      {origin === 'upload' && <DeleteButton what={name} action={loading} remove={() => deleteGraph(id)} />}
    </li>
  );
}

export function LoadView(): VNode {
  const examplesLast = graphs.value.toSorted((a, b) => Number(a.origin === 'example') - Number(b.origin === 'example'));
  return (
    <div class="stack">
      <Heading title="Load your facts">Querist turns them into questions whose answers the facts prove.</Heading>
      <div class="sources">
        <DropZone />
        <section class="card stack tight">
          <h2>Or pick one</h2>
          <ul class="graphs">
            {examplesLast.map((info) => (
              <GraphChoice key={info.id} {...info} />
            ))}
          </ul>
        </section>
      </div>
      <div ref={useScrollIntoView(loading.busy.value)} class="stack">
        <ErrorMessage of={loading} />
        {loading.busy.value ? (
          <JobProgress action={loading} label="Reading…" />
        ) : graph.value ? (
          <Report key={graph.value.id} graph={graph.value} />
        ) : (
          <Introduction />
        )}
      </div>
    </div>
  );
}
