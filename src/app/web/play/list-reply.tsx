// The forms for a reply that has several options, which it gives one a line.
import { signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { CheckboxGroup, type Choices, Select } from '../components/fields.tsx';

interface Props {
  options: string[];
  prompts?: string[];
  send(text: string): void;
}

export function ListReply({ options, prompts, send }: Props): VNode {
  const selected = useSignal<string[]>([]);
  const matches = useMemo(() => prompts?.map(() => signal('')), []);
  const choices: Choices = options.map((option) => [option, option]);
  const lines = matches?.map(({ value }) => value) ?? options.filter((option) => selected.value.includes(option));
  const submit = (event: Event): void => {
    event.preventDefault();
    send(lines.join('\n'));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {matches ? (
        matches.map((value, index) => (
          <Select key={index} label={prompts?.[index] ?? ''} value={value} choices={[['', 'Choose'], ...choices]} />
        ))
      ) : (
        <CheckboxGroup label="Your answers" value={selected} choices={choices} />
      )}
      <div class="row tight">
        <button type="submit" class="primary" disabled={!lines.length || lines.includes('')}>
          Answer
        </button>
        <button type="button" class="quiet" onClick={() => send('')}>
          I don’t know
        </button>
      </div>
    </form>
  );
}
