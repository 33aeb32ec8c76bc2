import type { ComponentChildren, VNode } from 'preact';
import type { SetInfo } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { formatCount, formatTime } from '../format.ts';
import { generating, openSet, set, sets } from '../state.ts';
import { Picker } from './fields.tsx';
import { EmptyState, ErrorMessage, Spinner } from './messages.tsx';

export function describeSet({ title, size, created, options: { difficulty, writer, seed } }: SetInfo): string {
  const marks = [
    typeof difficulty === 'string' && difficulty,
    writer !== 'auto' && writer,
    seed !== 1 && `seed ${seed}`,
  ];
  return [title, formatCount(size, 'question'), ...marks.filter(Boolean), formatTime(created)].join(' · ');
}

export function SetPicker(): VNode {
  const opening = useAction();
  return (
    <div class="grow stack tight">
      <Picker
        label="Set"
        current={set.value?.id ?? ''}
        choices={[
          ...(set.value ? [] : [['', 'Choose a set'] as [string, string]]),
          ...sets.value.map((info): [string, string] => [info.id, describeSet(info)]),
        ]}
        onPick={(id) => opening.run((signal) => openSet(id, signal))}
      />
      <ErrorMessage of={opening} />
    </div>
  );
}

/** Shows its children once there is a finished set to work on. */
export function WithSet({ children }: { children(info: SetInfo): ComponentChildren }): VNode {
  if (generating.busy.value) return <Spinner>The questions are still being written…</Spinner>;
  if (set.value) return <>{children(set.value)}</>;
  if (sets.value.length)
    return (
      <div class="card">
        <SetPicker />
      </div>
    );
  return (
    <EmptyState title="No questions yet" to={['generate', 'Generate questions']}>
      They will appear here once you have made a set.
    </EmptyState>
  );
}
