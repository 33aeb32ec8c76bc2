// What a pupil sees. It uses only the attempt routes, which need no token.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { AttemptItem, AttemptView } from '../../server/quiz-schemas.ts';
import { useAction } from '../action.ts';
import { requestJson } from '../api.ts';
import { TextField } from '../components/fields.tsx';
import { ErrorMessage, Heading, Spinner } from '../components/messages.tsx';
import { createPersistedSignal } from '../persisted-signal.ts';
import { QuestionCard } from '../play/question-card.tsx';
import { Score } from '../play/score.tsx';

interface AttemptProps {
  quizId: string;
  attempt: AttemptView;
  reload(): void;
  leave(): void;
}

function Attempt({ quizId, attempt, reload, leave }: AttemptProps): VNode {
  const [items, setItems] = useState(attempt.items);
  const [position, setPosition] = useState(items.findIndex(({ reply }) => reply === undefined));
  const item = attempt.isOpen ? items[position] : undefined;
  const leaveButton = (
    <button type="button" class="quiet" onClick={leave}>
      I am not {attempt.name}
    </button>
  );
  if (!item && items.every(({ feedback }) => feedback))
    return <Score items={items}>{attempt.isOpen && leaveButton}</Score>;
  if (!item) {
    return (
      <div class="card stack result" role="status">
        <h2 class="large">Thank you, {attempt.name}</h2>
        <p class="muted">Your answers are saved. Your score will be here once your teacher closes the quiz.</p>
        <div class="row tight wrap">
          <button type="button" onClick={reload}>
            Look for my score
          </button>
          {leaveButton}
        </div>
      </div>
    );
  }
  const showNext = (): void =>
    setPosition(items.findIndex(({ reply }, index) => index > position && reply === undefined));
  const recordReply = async (reply: string): Promise<void> => {
    const path = `attempts/${quizId}/${attempt.id}/${item.index}`;
    const marked = await requestJson<AttemptItem>(path, { method: 'PUT', body: { reply } });
    setItems(items.with(position, marked));
    if (!marked.feedback) showNext();
  };
  return (
    <>
      <div class="stack tight">
        <div class="row tight">
          <span class="figure grow">
            Question {position + 1} of {items.length}
          </span>
          {leaveButton}
        </div>
        <progress aria-label="Progress" max={items.length} value={position} />
      </div>
      <QuestionCard
        key={item.index}
        item={item}
        onReply={recordReply}
        nextLabel={position + 1 < items.length ? 'Next' : 'See your score'}
        onNext={showNext}
      />
    </>
  );
}

export function PupilView({ id }: { id: string }): VNode {
  const attemptId = useMemo(() => createPersistedSignal(`attempt.${id}`, ''), []);
  const attempt = useSignal<AttemptView>();
  const name = useSignal('');
  const action = useAction();
  const reload = (): void =>
    void action.run(async () => {
      attempt.value = undefined;
      if (attemptId.value) attempt.value = await requestJson(`attempts/${id}/${attemptId.value}`);
    });
  useEffect(reload, []);
  const start = action.on(async () => {
    const started = await requestJson<AttemptView>(`attempts/${id}`, { body: { name: name.value } });
    [attempt.value, attemptId.value, name.value] = [started, started.id, ''];
  });
  const leave = (): void => {
    if (!confirm(`${attempt.value?.name} will not be able to return to these answers. Start as another pupil?`)) return;
    [attempt.value, attemptId.value] = [undefined, ''];
  };
  return (
    <div class="column stack">
      <Heading title={attempt.value?.title ?? 'Quiz'} />
      <ErrorMessage of={action} />
      {attempt.value ? (
        <Attempt quizId={id} attempt={attempt.value} reload={reload} leave={leave} />
      ) : attemptId.value ? (
        !action.error.value && <Spinner>Opening…</Spinner>
      ) : (
        <form class="card stack" onSubmit={start}>
          <TextField label="Your name" value={name} maxLength={120} pattern=".*\S.*" required />
          <button type="submit" class="primary">
            Begin
          </button>
        </form>
      )}
    </div>
  );
}
