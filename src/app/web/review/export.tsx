import { type Signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { SetInfo } from '../../server/schemas.ts';
import { type Action, useAction } from '../action.ts';
import { downloadFile } from '../api.ts';
import { Checkbox, RadioGroup, Select } from '../components/fields.tsx';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { formatCount } from '../format.ts';
import { createPersistedSignal } from '../persisted-signal.ts';
import { countDecisions, getServerStatus, refreshSets } from '../state.ts';

const format = createPersistedSignal('format', 'html');
const QUICK_FORMATS = { docx: 'Word', canvas: 'Canvas', kahoot: 'Kahoot', moodle: 'Moodle' };
const PRINTED_FORMATS = ['html', 'docx'];

interface Exporting {
  action: Action;
  /** What the platform's limits omitted or changed in the last export. */
  notes: Signal<string[]>;
  createHandler(query: Record<string, string>): (event: Event) => void;
}

function useExport({ id }: SetInfo): Exporting {
  const action = useAction();
  const notes = useSignal<string[]>([]);
  const createHandler: Exporting['createHandler'] = (query) =>
    action.on(async () => {
      notes.value = [];
      if (await refreshSets())
        throw new Error('This set was changed in another tab. It is now up to date: check it, and export again.');
      notes.value = await downloadFile(`sets/${id}/export?${new URLSearchParams(query)}`);
    });
  return { action, notes, createHandler };
}

function ExportMessages({ action, notes }: Exporting): VNode {
  return (
    <>
      <ErrorMessage of={action} />
      {notes.value.map((note) => (
        <p key={note} role="alert" class="notice">
          {note}
        </p>
      ))}
    </>
  );
}

export function QuickExport({ info }: { info: SetInfo }): VNode {
  const exporting = useExport(info);
  return (
    <>
      <div class="row tight wrap" aria-busy={exporting.action.busy.value}>
        {Object.entries(QUICK_FORMATS).map(([id, label]) => (
          <button
            key={id}
            type="button"
            aria-label={`Download for ${label}`}
            onClick={exporting.createHandler({ format: id })}
          >
            <Icon name="down" />
            {label}
          </button>
        ))}
        <a class="button quiet" href="#/class">
          Share with a class
        </a>
      </div>
      <ExportMessages {...exporting} />
    </>
  );
}

export function ExportForm({ info }: { info: SetInfo }): VNode {
  const [keptOnly, bothDirections, paper] = [useSignal(false), useSignal(false), useSignal('')];
  const exporting = useExport(info);
  const size = keptOnly.value ? countDecisions('kept') : info.size - countDecisions('dropped');
  const [isPrinted, isAnki] = [PRINTED_FORMATS.includes(format.value), format.value === 'anki'];
  const query = {
    format: format.value,
    ...(keptOnly.value && { only: 'kept' }),
    ...(isPrinted && paper.value && { paper: paper.value }),
    ...(isAnki && bothDirections.value && { bothDirections: 'true' }),
  };
  return (
    <section class="card stack export" aria-busy={exporting.action.busy.value}>
      <h2>Export</h2>
      <Select
        label="Format"
        value={format}
        choices={getServerStatus().formats.map(({ id, description }) => [id, description])}
      />
      {isPrinted && (
        <RadioGroup
          label="Paper"
          value={paper}
          choices={[
            ['', 'Only one'],
            ['A', 'A'],
            ['B', 'B, reordered'],
          ]}
        />
      )}
      {isAnki && <Checkbox label="Cards in both directions" value={bothDirections} />}
      <Checkbox label="Only those marked Keep" value={keptOnly} />
      <button type="button" class="primary" disabled={!size} onClick={exporting.createHandler(query)}>
        <Icon name="down" />
        Export {formatCount(size, 'question')}
      </button>
      <ExportMessages {...exporting} />
      <small>Dropped questions are left out. Every change is saved as you go.</small>
    </section>
  );
}
