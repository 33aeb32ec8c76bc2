import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Question } from '../../../common/index.ts';
import { applyDecision, type Decision } from '../../server/decision.ts';
import { useAction } from '../action.ts';
import { waitForWrites } from '../api.ts';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { QuestionRow } from '../components/question.tsx';
import { createQuestionEditor, review } from '../state.ts';
import { QuestionEditor } from './editor.tsx';

export function ReviewRow({ question: generated, decision = {} }: { question: Question; decision?: Decision }): VNode {
  const question = applyDecision(generated, decision);
  const { status, wasKept, rewordings, replacement } = decision;
  const [isEditing, setEditing] = useState(false);
  const [action, saving] = [useAction(), useAction()];
  const edit = createQuestionEditor(generated.id);
  /** The decision with any text that the editor is still saving. */
  const getLatestDecision = async (): Promise<Decision> => {
    setEditing(false);
    await waitForWrites();
    return review.value[generated.id] ?? {};
  };
  const toggleKept = action.on(() => edit('PATCH', '', { status: status === 'kept' ? 'open' : 'kept' }));
  const toggleDropped = action.on(() =>
    edit('PATCH', '', { status: status !== 'dropped' ? 'dropped' : wasKept ? 'kept' : 'open' }),
  );
  const reword = action.on(async () => {
    const original = (replacement ?? generated).question;
    const { wording = original, edited } = await getLatestDecision();
    const wordings = [original, ...(rewordings ?? (await edit('POST', '/rewordings')).rewordings ?? [])];
    if (wordings.length === 1 || (edited && !confirm('Replace your own wording?'))) return;
    await edit('PATCH', '', { wording: wordings[(wordings.indexOf(wording) + 1) % wordings.length] });
  });
  const replace = action.on(async () => {
    const { edited } = applyDecision(generated, await getLatestDecision());
    if (!edited || confirm('Replace this question, and your changes to it?')) await edit('POST', '/replacement');
  });
  const actions = (
    <div class="verdicts" aria-busy={action.busy.value}>
      <button type="button" class="quiet keep" aria-pressed={status === 'kept'} onClick={toggleKept}>
        <Icon name="check" />
        Keep
      </button>
      <button type="button" class="quiet" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
        <Icon name="pencil" />
        Edit
      </button>
      <button type="button" class="quiet" onClick={reword}>
        <Icon name="again" />
        Reword
      </button>
      <button type="button" class="quiet" onClick={replace}>
        <Icon name="swap" />
        Replace
      </button>
      <button type="button" class="quiet discard" aria-pressed={status === 'dropped'} onClick={toggleDropped}>
        <Icon name="cross" />
        Drop
      </button>
    </div>
  );
  const tags = (
    <span role="status">
      {replacement && <span class="tag">Replaced</span>}
      {rewordings?.includes(question.question) && (
        <span class="tag">
          Wording {rewordings.indexOf(question.question) + 2} of {rewordings.length + 1}
        </span>
      )}
      {rewordings?.length === 0 && <span class="tag">No other wording</span>}
    </span>
  );
  return (
    <QuestionRow question={question} state={status} tags={tags} actions={actions}>
      {isEditing && (
        <QuestionEditor
          question={question}
          isChanged={question !== generated}
          action={saving}
          edit={edit}
          close={() => setEditing(false)}
        />
      )}
      <ErrorMessage of={saving} />
      <ErrorMessage of={action} />
    </QuestionRow>
  );
}
