import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Random } from '../../../common/random.ts';
import { applyDecision } from '../../server/decision.ts';
import type { AttemptItem } from '../../server/quiz-schemas.ts';
import { useAction } from '../action.ts';
import { requestJson } from '../api.ts';
import { FactDiagram } from '../components/fact-diagram.tsx';
import { type Choices, RadioGroup } from '../components/fields.tsx';
import { EmptyState, ErrorMessage, Heading, Spinner } from '../components/messages.tsx';
import { LevelTag } from '../components/question.tsx';
import { SetPicker, WithSet } from '../components/set-picker.tsx';
import { createPersistedSignal } from '../persisted-signal.ts';
import { getQuestionPath, questions, review } from '../state.ts';
import { QuestionCard } from './question-card.tsx';
import { countRight, Score } from './score.tsx';

interface Game {
  set: string;
  /** Of the generated questions. */
  ids: string[];
  /** The index of the current question among those that are played. */
  at: number;
  replies: Record<string, { text: string; right: boolean }>;
}

const LENGTHS = [5, 10, 20, 50];
const MAX_LENGTH = 100;
const game = createPersistedSignal<Game | undefined>('game', undefined);

function listPlayableIds(): string[] {
  return questions.value
    .filter((question) => {
      const decision = review.value[question.id];
      return decision?.status !== 'dropped' && applyDecision(question, decision).answers.length > 0;
    })
    .map(({ id }) => id);
}

function startGame(set: string, ids: string[], length = ids.length): void {
  game.value = { set, ids: new Random(Date.now()).shuffle([...ids]).slice(0, length), at: 0, replies: {} };
}

function endGame(): void {
  game.value = undefined;
}

function StartForm({ set }: { set: string }): VNode {
  const ids = listPlayableIds();
  const maxLength = Math.min(ids.length, MAX_LENGTH);
  const length = useSignal(String(Math.min(10, maxLength)));
  const choices: Choices = [...LENGTHS.filter((each) => each < maxLength), maxLength].map((each) => [
    String(each),
    each === ids.length ? `All ${each}` : String(each),
  ]);
  return (
    <div class="card stack">
      <SetPicker />
      {ids.length ? (
        <>
          <RadioGroup label="Questions" value={length} choices={choices} />
          <button type="button" class="primary" onClick={() => startGame(set, ids, Number(length.value))}>
            Start the quiz
          </button>
        </>
      ) : (
        <EmptyState title="Nothing to play" to={['review', 'Review the set']}>
          Each question was dropped, or has no answer.
        </EmptyState>
      )}
    </div>
  );
}

function RunningGame({ current, ids }: { current: Game; ids: string[] }): VNode {
  const { set, at: index, replies } = current;
  const solved = useSignal<AttemptItem[]>();
  const loading = useAction();
  useEffect(() => {
    void loading.run(async () => {
      solved.value = await requestJson(`sets/${set}/items`, { body: { questions: current.ids } });
    });
  }, [review.value]);
  if (!solved.value) return loading.error.value ? <ErrorMessage of={loading} /> : <Spinner>Opening…</Spinner>;
  const items = ids.map((id): AttemptItem => {
    const { feedback, ...item } = (solved.value as AttemptItem[])[current.ids.indexOf(id)];
    const reply = replies[id];
    return { ...item, reply: reply?.text, feedback: reply && feedback && { ...feedback, isRight: reply.right } };
  });
  const id = ids[index];
  if (!id) {
    const missedIds = ids.filter((each) => !replies[each]?.right);
    return (
      <Score items={items}>
        <button type="button" class="primary" onClick={endGame}>
          New quiz
        </button>
        {missedIds.length > 0 && (
          <button type="button" onClick={() => startGame(set, missedIds)}>
            Try the missed ones again
          </button>
        )}
      </Score>
    );
  }
  const generated = questions.value.find((each) => each.id === id) ?? questions.value[0];
  const question = applyDecision(generated, review.value[id]);
  const recordReply = async (text: string): Promise<void> => {
    const { right } = text
      ? await requestJson<{ right: boolean }>(`${getQuestionPath(id)}/check`, { body: { reply: text } })
      : { right: false };
    game.value = { ...current, replies: { ...replies, [id]: { text, right } } };
  };
  const showNext = (): void => {
    game.value = { ...current, at: index + 1 };
  };
  return (
    <>
      <div class="stack tight">
        <div class="row tight">
          <span class="figure">
            Question {index + 1} of {ids.length}
          </span>
          <LevelTag level={question.difficulty.level} />
          <span class="grow" />
          <span class="figure">Score {countRight(items)}</span>
          <button
            type="button"
            class="quiet"
            onClick={() => confirm('Quit this quiz? Its score will be lost.') && endGame()}
          >
            Quit
          </button>
        </div>
        <progress aria-label="Progress" max={ids.length} value={index + Number(!!replies[id])} />
      </div>
      <QuestionCard
        key={id}
        item={items[index]}
        onReply={recordReply}
        nextLabel={index + 1 < ids.length ? 'Next' : 'See your score'}
        onNext={showNext}
      >
        <FactDiagram question={question} />
      </QuestionCard>
    </>
  );
}

function Quiz({ set }: { set: string }): VNode {
  const current = game.value;
  const playableIds = new Set(listPlayableIds());
  // An answered question stays when it is dropped, so that the index and the score do not change.
  const ids = current?.set === set ? current.ids.filter((id) => current.replies[id] || playableIds.has(id)) : [];
  return current && ids.length ? (
    <RunningGame key={current.ids.join()} current={current} ids={ids} />
  ) : (
    <StartForm key={set} set={set} />
  );
}

export function PlayView(): VNode {
  return (
    <div class="column stack">
      <Heading title="Play">Take the quiz, and see why each answer is right.</Heading>
      <WithSet>{({ id }) => <Quiz set={id} />}</WithSet>
    </div>
  );
}
