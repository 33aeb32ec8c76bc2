import { type Signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GenerateOptions, Level, QuestionType, Shape } from '../../../common/index.ts';
import { LEVELS, SHAPES } from '../../../common/question.ts';
import type { GraphDetail } from '../../server/schemas.ts';
import { Checkbox, CheckboxGroup, type Choices, RadioGroup, Select, TextField } from '../components/fields.tsx';
import { capitalize } from '../format.ts';
import { createPersistedSignal } from '../persisted-signal.ts';
import { generateSet, generating, getServerStatus, sets } from '../state.ts';

const count = createPersistedSignal('count', '20');
const level = createPersistedSignal('level', '');
const hops = createPersistedSignal('hops', '');
const choices = createPersistedSignal('choices', '4');
const preset = createPersistedSignal('preset', 'quiz');
const questionType = createPersistedSignal('question-type', '');
const shapes = createPersistedSignal<string[]>('shapes', []);
const writer = createPersistedSignal('writer', 'auto');
const cover = createPersistedSignal('cover', false);
const paired = createPersistedSignal('paired', false);

const toChoices = (values: readonly string[]): Choices => values.map((value) => [value, capitalize(value)]);
const ANY: Choices[number] = ['', 'Any'];
const QUESTION_TYPES: [QuestionType | '', string][] = [
  ['', 'Question'],
  ['true-false', 'True or false'],
  ['gap', 'Fill the gap'],
  ['select-all', 'Select all that apply'],
  ['matching', 'Matching'],
  ['ordering', 'Ordering'],
];
const PRESETS: Choices = [
  ['quiz', 'Pupils'],
  ['', 'General'],
  ['rag', 'Testing an AI'],
];

/** An option whose value applies to only one source. It is keyed by name, so that it survives an update of the files. */
function useGraphOption<Value>({ name }: GraphDetail, option: string, initial: Value): Signal<Value> {
  return useMemo(() => createPersistedSignal(`${option}.${name}`, initial), []);
}

/** One that no stored set of the graph has, so that each run gives other questions. */
function findUnusedSeed(graphId: string): number {
  const usedSeeds = new Set(sets.value.filter(({ graph }) => graph === graphId).map(({ options }) => options.seed));
  let seed = 1;
  while (usedSeeds.has(seed)) seed++;
  return seed;
}

export function GenerateForm({ graph }: { graph: GraphDetail }): VNode {
  const topic = useGraphOption(graph, 'topic', '');
  const predicate = useGraphOption(graph, 'predicate', '');
  const whereColumn = useGraphOption(graph, 'where-column', '');
  const whereValue = useGraphOption(graph, 'where-value', '');
  const complete = useGraphOption(graph, 'complete', false);
  const seed = useSignal('');
  const predicates = graph.report.predicates.toSorted((a, b) => a.label.localeCompare(b.label));
  const askable = predicates.filter(({ skipped }) => !skipped);
  const toPredicateChoices = (list: typeof predicates): Choices => [
    ANY,
    ...list.map(({ iri, label }): Choices[number] => [iri, label]),
  ];
  const hasFilter = predicates.some(({ iri }) => iri === whereColumn.value);
  const getOptions = (): GenerateOptions & { count: number } => ({
    count: Number(count.value),
    seed: seed.value ? Number(seed.value) : findUnusedSeed(graph.id),
    preset: (preset.value as GenerateOptions['preset']) || undefined,
    questionType: (questionType.value as QuestionType) || undefined,
    difficulty: (level.value as Level) || undefined,
    hops: hops.value ? [Number(hops.value)] : undefined,
    choices: Number(choices.value) || undefined,
    topics: topic.value.trim() ? [topic.value.trim()] : undefined,
    where: hasFilter ? [`${whereColumn.value}=${whereValue.value.trim()}`] : undefined,
    predicates: askable.some(({ iri }) => iri === predicate.value) ? [predicate.value] : undefined,
    shapes: shapes.value.length ? (shapes.value as Shape[]) : undefined,
    writer: writer.value as GenerateOptions['writer'],
    cover: cover.value,
    complete: complete.value,
    paired: paired.value,
  });
  // A stored option that restricts the questions must be visible.
  const hasRestriction = useMemo(() => !!(shapes.value.length || predicate.value || hops.value || paired.value), []);
  const submit = generating.on((signal) => generateSet({ ...getOptions(), graph: graph.id }, signal));
  return (
    <form class="card stack side" aria-label="Options" onSubmit={submit}>
      <TextField label="How many" type="number" min={1} max={getServerStatus().limits.setSize} value={count} required />
      <RadioGroup label="For" value={preset} choices={PRESETS} />
      <Select label="Type" value={questionType} choices={QUESTION_TYPES} />
      <RadioGroup label="Level" value={level} choices={[ANY, ...toChoices(LEVELS)]} />
      <RadioGroup
        label="Options to choose from"
        value={choices}
        choices={[['', 'None'], ...toChoices(['2', '3', '4', '5'])]}
      />
      <TextField label="Topic" value={topic} placeholder="Any, or a name from your facts" />
      <Select label="Only rows where" value={whereColumn} choices={toPredicateChoices(predicates)} />
      {hasFilter && <TextField label="has the value" value={whereValue} pattern=".*\S.*" required />}
      <details open={hasRestriction || undefined}>
        <summary>More options</summary>
        <div class="stack">
          <Checkbox label="Ask about every row before any twice" value={cover} />
          <RadioGroup
            label="Hops: facts in each question"
            value={hops}
            choices={[ANY, ...toChoices(['1', '2', '3', '4'])]}
          />
          <Select label="Ask only about" value={predicate} choices={toPredicateChoices(askable)} />
          <CheckboxGroup label="Only these shapes" value={shapes} choices={toChoices(SHAPES)} hasColumns />
          <Select label="Writer" value={writer} choices={toChoices(getServerStatus().writers)} />
          <TextField label="Seed" type="number" value={seed} placeholder="A new one each time" />
          <Checkbox label="Ask for each answer at two levels" value={paired} />
          <Checkbox label="No facts are missing from my data" value={complete} />
        </div>
      </details>
      <button type="submit" class="primary" aria-disabled={generating.busy.value}>
        Generate
      </button>
    </form>
  );
}
