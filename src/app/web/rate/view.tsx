import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { StudyInfo } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { readFileText, requestJson } from '../api.ts';
import { DocumentBrowser } from '../components/document-browser.tsx';
import { Checkbox, CheckboxGroup, type Choices, FileButton, Select, TextField } from '../components/fields.tsx';
import { Icon } from '../components/icon.tsx';
import { EmptyState, ErrorMessage, Heading } from '../components/messages.tsx';
import { describeSet } from '../components/set-picker.tsx';
import { navigate } from '../route.ts';
import { getServerStatus, sets } from '../state.ts';
import { Results } from './results.tsx';

const SCHEMES: Choices = [
  ['', 'All that apply'],
  ['syntax semantics difficulty', 'Syntax, semantics, difficulty'],
  ['grammaticality naturalness', 'Grammaticality, naturalness'],
];

/** Files may share a name, and a report needs to distinguish them. */
function makeNamesUnique<System extends { name: string }>(systems: System[]): System[] {
  return systems.map((system, index) => {
    const isShared = systems.filter(({ name }) => name === system.name).length > 1;
    return isShared ? { ...system, name: `${system.name.slice(0, 110)} (${index + 1})` } : system;
  });
}

function StudyForm(): VNode {
  const [title, size, scheme] = [useSignal('Study'), useSignal('25'), useSignal('')];
  const selected = useSignal<string[]>([]);
  const files = useSignal<File[]>([]);
  const aligned = useSignal(false);
  const action = useAction();
  const getFileKey = (index: number): string => `file ${index}`;
  const addFiles = (added: File[]): void => {
    selected.value = [...selected.value, ...added.map((_, index) => getFileKey(files.value.length + index))];
    files.value = [...files.value, ...added];
  };
  const create = action.on(async () => {
    const fromSets = sets.value
      .filter(({ id }) => selected.value.includes(id))
      .map((info) => ({ name: describeSet(info).slice(0, 120), set: info.id }));
    const fromFiles = files.value
      .filter((_, index) => selected.value.includes(getFileKey(index)))
      .map(async (file) => ({ name: file.name.slice(-120), text: await readFileText(file) }));
    const systems = makeNamesUnique([...fromSets, ...(await Promise.all(fromFiles))]);
    if (!systems.length) throw new Error('Tick at least one set, or add a file of questions.');
    const criteria = scheme.value ? scheme.value.split(' ') : undefined;
    const { id } = await requestJson<StudyInfo>('studies', {
      body: { title: title.value, systems, size: Number(size.value), criteria, aligned: aligned.value },
    });
    navigate(`rate/${id}`);
  });
  const choices: Choices = [
    ...sets.value.map((info): Choices[number] => [info.id, describeSet(info)]),
    ...files.value.map(({ name }, index): Choices[number] => [getFileKey(index), name]),
  ];
  return (
    <form class="card stack side" onSubmit={create}>
      <h2>New study</h2>
      <TextField label="Title" value={title} maxLength={120} required />
      <div class="stack tight">
        <CheckboxGroup label="Systems to compare" value={selected} choices={choices} />
        <FileButton multiple onFiles={addFiles}>
          <Icon name="up" />
          Add another system’s file
        </FileButton>
        <small>One question a line, JSON Lines, or a CSV file with a column “question”.</small>
        {files.value.length > 1 && <Checkbox label="Each line of the files is about the same input" value={aligned} />}
      </div>
      <TextField
        label="Questions from each"
        type="number"
        min={1}
        max={getServerStatus().limits.sampleSize}
        value={size}
        required
      />
      <Select label="Criteria" value={scheme} choices={SCHEMES} />
      <ErrorMessage of={action} />
      <button type="submit" class="primary">
        Draw the sample
      </button>
    </form>
  );
}

export function RateView(): VNode {
  const empty = (
    <EmptyState title="No study yet">
      Pick the systems to compare. Raters see their questions shuffled, with no sign of whose they are.
    </EmptyState>
  );
  return (
    <div class="stack">
      <Heading title="Rate">Have several people judge a blind sample, and see how far they agree.</Heading>
      <DocumentBrowser view="rate" path="studies" name="Study" form={<StudyForm />} empty={empty}>
        {(id) => <Results key={id} id={id} />}
      </DocumentBrowser>
    </div>
  );
}
