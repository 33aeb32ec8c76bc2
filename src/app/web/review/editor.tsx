import type { VNode } from 'preact';
import { getBooleanAnswer, getCorrectChoices } from '../../../common/answers.ts';
import type { Question } from '../../../common/index.ts';
import { type Action, useAction } from '../action.ts';
import { useAutosave } from '../components/autosave.ts';
import { TextField } from '../components/fields.tsx';
import { useFocusWithin } from '../components/focus.ts';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { type createQuestionEditor, getServerStatus } from '../state.ts';

type Edit = ReturnType<typeof createQuestionEditor>;

function DistractorField({ label, index, edit }: { label: string; index: number; edit: Edit }): VNode {
  const action = useAction();
  const field = useAutosave(label, action, (text) =>
    text ? edit('POST', `/choices/${index}`, { label: text }) : undefined,
  );
  const name = `option ${String.fromCharCode(65 + index)}`;
  return (
    <div class="stack tight" aria-busy={action.busy.value}>
      <div class="row tight bottom">
        <div class="grow">
          <TextField label={`Wrong ${name}`} {...field} maxLength={getServerStatus().limits.wordingLength} />
        </div>
        <button
          type="button"
          aria-label={`Draw another ${name}`}
          onClick={() => action.run(() => edit('POST', `/choices/${index}`, {}))}
        >
          <Icon name="again" />
          Another
        </button>
      </div>
      <ErrorMessage of={action} />
    </div>
  );
}

interface Props {
  question: Question;
  isChanged: boolean;
  action: Action;
  edit: Edit;
  close(): void;
}

/** Every field saves as it is typed in. */
export function QuestionEditor({ question, isChanged, action, edit, close }: Props): VNode {
  // The lines after the stem list the options, which only the data can change.
  const [stem, ...listLines] = question.options ? question.question.split('\n') : [question.question];
  const wording = useAutosave(stem, action, (text) =>
    text ? edit('PATCH', '', { wording: [text, ...listLines].join('\n') }) : undefined,
  );
  const correctIndices = getCorrectChoices(question);
  const choices = getBooleanAnswer(question) === undefined ? (question.choices ?? []) : [];
  const submit = (event: Event): void => {
    event.preventDefault();
    close();
  };
  return (
    <form
      ref={useFocusWithin<HTMLFormElement>()}
      class="editor stack"
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <TextField
        label="Question"
        {...wording}
        maxLength={getServerStatus().limits.wordingLength}
        hint="What you type is marked as edited, since Querist cannot check it against the data."
      />
      {choices.map(
        ({ label }, index) =>
          !correctIndices.includes(index) && <DistractorField key={index} label={label} index={index} edit={edit} />,
      )}
      <div class="row tight wrap">
        <button type="submit" class="primary">
          Done
        </button>
        {isChanged && (
          <button type="button" class="quiet" onClick={() => action.run(() => edit('DELETE', '/changes').then(close))}>
            Restore the original
          </button>
        )}
      </div>
    </form>
  );
}
