// One question of a quiz, for the Play view and for pupils.
import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import type { AttemptItem } from '../../server/quiz-schemas.ts';
import { useAction } from '../action.ts';
import { TextField } from '../components/fields.tsx';
import { useFocusWithin } from '../components/focus.ts';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { ListReply } from './list-reply.tsx';

const MAX_REPLY_LENGTH = 1000;
/** Letters, since options may be numbers themselves. */
const OPTION_KEYS = [...'ABCDEFGHIJ'];

function TypedReply({ send }: { send(text: string): void }): VNode {
  const text = useSignal('');
  const submit = (event: Event): void => {
    event.preventDefault();
    send(text.value);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <TextField label="Your answer" value={text} pattern=".*\S.*" maxLength={MAX_REPLY_LENGTH} required />
      <div class="row tight">
        <button type="submit" class="primary">
          Answer
        </button>
        <button type="button" class="quiet" onClick={() => send('')}>
          I don’t know
        </button>
      </div>
    </form>
  );
}

interface Props {
  item: AttemptItem;
  /** An empty text is a pass. */
  onReply(text: string): Promise<void>;
  nextLabel: string;
  onNext(): void;
  /** Shown under the feedback. */
  children?: ComponentChildren;
}

function Feedback({ item: { reply, feedback, lang }, nextLabel, onNext, children }: Props): VNode {
  const { isRight, answers = [], explanation } = feedback ?? {};
  return (
    <div ref={useFocusWithin<HTMLDivElement>()} class="stack">
      <div role="alert" class={`notice ${isRight ? 'good' : 'bad'}`}>
        <b>
          {isRight ? 'Right.' : reply ? 'Not quite.' : ''}{' '}
          {(!isRight || answers.length > 1) &&
            `${answers.length > 1 ? 'The answers are' : 'The answer is'} ${answers.join('; ')}.`}
        </b>
        <p lang={lang}>{explanation}</p>
      </div>
      <button type="button" class="primary next" data-first onClick={onNext}>
        {nextLabel} <Icon name="next" />
      </button>
      {children}
    </div>
  );
}

export function QuestionCard(props: Props): VNode {
  const { question, lang, prompts, isMultiple, reply, feedback } = props.item;
  const [options, listOptions] = prompts || isMultiple ? [undefined, props.item.options] : [props.item.options];
  const action = useAction();
  const isAnswered = reply !== undefined;
  const send = (text?: string): void => {
    if (text !== undefined && !isAnswered && !action.busy.value) void action.run(() => props.onReply(text));
  };
  const getState = (option: string): string =>
    !feedback ? '' : feedback.answers.includes(option) ? 'right' : option === reply ? 'wrong' : '';
  const handleKey = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (!(ctrlKey || metaKey || altKey)) send(options?.[OPTION_KEYS.indexOf(key.toUpperCase())]);
  };
  return (
    <section
      ref={useFocusWithin<HTMLElement>()}
      class="card stack turn"
      aria-label="Question"
      aria-busy={action.busy.value}
      onKeyDown={handleKey}
    >
      <h2 class="prompt" lang={lang} tabIndex={-1} data-first={props.item.options && !isAnswered ? '' : undefined}>
        {question}
      </h2>
      {options && (
        <div class="options" lang={lang}>
          {options.map((option, index) => (
            <button
              key={option}
              type="button"
              class={`choice ${getState(option)}`}
              disabled={isAnswered}
              onClick={() => send(option)}
            >
              <kbd>{OPTION_KEYS[index]}</kbd>
              <span class="grow">{option}</span>
              {getState(option) && <Icon name={getState(option) === 'right' ? 'check' : 'cross'} />}
            </button>
          ))}
        </div>
      )}
      {!options && reply && <p class="muted">You said: {reply.replaceAll('\n', '; ')}</p>}
      {!options &&
        !isAnswered &&
        (listOptions ? <ListReply options={listOptions} prompts={prompts} send={send} /> : <TypedReply send={send} />)}
      <ErrorMessage of={action} />
      {feedback && <Feedback {...props} />}
    </section>
  );
}
