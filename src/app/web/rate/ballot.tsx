// What a rater sees. It uses only the two routes that need no token.
import { signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Scores } from '../../../evaluation/rating/criteria.ts';
import type { BlindBallot } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { request, requestJson } from '../api.ts';
import { RadioGroup, TextField } from '../components/fields.tsx';
import { useFocusWithin } from '../components/focus.ts';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage, Heading } from '../components/messages.tsx';
import { LevelTag } from '../components/question.tsx';
import { capitalize } from '../format.ts';
import { createPersistedSignal } from '../persisted-signal.ts';

const rater = createPersistedSignal('rater', '');
/** Stops a rater in another browser from opening this browser's ballots by typing the same name. */
const raterKey = createPersistedSignal('rater-key', crypto.getRandomValues(new Uint32Array(4)).join('-'));

interface ItemProps {
  item: BlindBallot['items'][number];
  scales: BlindBallot['scales'];
  given?: Scores;
  save(scores: Scores): Promise<void>;
  back?: VNode | false;
}

function ItemForm({ item: { question, answers, facts, level }, scales, given, save, back }: ItemProps): VNode {
  const picks = useMemo(() => scales.map(({ criterion }) => signal(String(given?.[criterion] ?? ''))), []);
  const action = useAction();
  const submit = action.on(async () => {
    const unrated = scales.filter((_, index) => !picks[index].value).map(({ criterion }) => criterion);
    if (unrated.length) throw new Error(`Still to rate: ${unrated.join(', ')}.`);
    await save(Object.fromEntries(scales.map(({ criterion }, index) => [criterion, Number(picks[index].value)])));
  });
  return (
    <form ref={useFocusWithin<HTMLFormElement>()} class="card stack turn" onSubmit={submit}>
      <h2 class="prompt" tabIndex={-1} data-first>
        {question}
      </h2>
      {(answers || facts || level) && (
        <dl class="editor">
          {answers && (
            <>
              <dt>Answer</dt>
              <dd>{answers.join('; ')}</dd>
            </>
          )}
          {facts && (
            <>
              <dt>Facts</dt>
              <dd>
                {facts.map(([subject, predicate, object]) => (
                  <p key={`${subject} ${predicate} ${object}`}>
                    {subject} <span class="muted">— {predicate} →</span> {object}
                  </p>
                ))}
              </dd>
            </>
          )}
          {level && (
            <>
              <dt>Level</dt>
              <dd>
                <LevelTag level={level} />
              </dd>
            </>
          )}
        </dl>
      )}
      <div class="scales">
        {scales.map(({ criterion, prompt, points }, index) => (
          <RadioGroup
            key={criterion}
            label={`${capitalize(criterion)}: ${prompt}`}
            value={picks[index]}
            choices={points.map(({ score, label }) => [
              String(score),
              points.length > 2 ? `${score}\n${label}` : label,
            ])}
          />
        ))}
      </div>
      <ErrorMessage of={action} />
      <div class="row tight end">
        {back}
        <button type="submit" class="primary">
          Save and go on <Icon name="next" />
        </button>
      </div>
    </form>
  );
}

function Ballot({
  id,
  query,
  ballot: { items, scales, scores },
}: {
  id: string;
  query: string;
  ballot: BlindBallot;
}): VNode {
  const [index, setIndex] = useState(() => [...items.map((item) => !scores[item.id]), true].indexOf(true));
  const item = items[index];
  const back = index > 0 && (
    <button type="button" class="quiet" onClick={() => setIndex(index - 1)}>
      <Icon name="back" />
      Back
    </button>
  );
  if (!item) {
    return (
      <div class="card stack result" role="status">
        <h2 class="large">Thank you, {rater.value}</h2>
        <p class="muted">All {items.length} of your ratings are saved.</p>
        {back}
      </div>
    );
  }
  const save = async (given: Scores): Promise<void> => {
    await request(`ballots/${id}/${item.id}?${query}`, { method: 'PUT', body: given });
    scores[item.id] = given;
    setIndex(index + 1);
  };
  return (
    <>
      <div class="stack tight">
        <span class="figure">
          Question {index + 1} of {items.length}
        </span>
        <progress aria-label="Progress" max={items.length} value={index} />
      </div>
      <ItemForm key={item.id} item={item} scales={scales} given={scores[item.id]} save={save} back={back} />
    </>
  );
}

export function BallotView({ id }: { id: string }): VNode {
  const ballot = useSignal<BlindBallot>();
  const action = useAction();
  const query = String(new URLSearchParams({ rater: rater.value, key: raterKey.value }));
  const begin = action.on(async () => {
    const stored = await requestJson<BlindBallot>(`ballots/${id}?${query}`);
    const ratedCount = Object.keys(stored.scores).length;
    if (ratedCount && !confirm(`“${rater.value}” has rated ${ratedCount} already. Is that you?`))
      throw new Error('Then choose another name.');
    ballot.value = stored;
  });
  return (
    <div class="column stack">
      <Heading title="Rate these questions">
        Judge each on its own. You can stop, and carry on later under the same name.
      </Heading>
      {ballot.value ? (
        <Ballot id={id} query={query} ballot={ballot.value} />
      ) : (
        <form class="card stack" onSubmit={begin}>
          <TextField label="Your name" value={rater} maxLength={120} hint="Use one that no other rater has." required />
          <ErrorMessage of={action} />
          <button type="submit" class="primary">
            Begin
          </button>
        </form>
      )}
    </div>
  );
}
