import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PredicateEntry } from '../../../common/index.ts';
import type { PredicateReport } from '../../../generate/inspect/index.ts';
import { type Action, useAction } from '../action.ts';
import { useAutosave } from '../components/autosave.ts';
import { TextField } from '../components/fields.tsx';
import { useFocusWithin } from '../components/focus.ts';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { formatCount, splitLines } from '../format.ts';
import { toPageMessage } from '../page-messages.ts';
import { patchGraph } from '../state.ts';

/** Below this confidence, a wording is marked for the user to check. */
const MIN_UNMARKED_CONFIDENCE = 0.7;

interface EditorProps {
  predicate: PredicateReport;
  action: Action;
  change(entry: PredicateEntry): Promise<unknown>;
}

/** The user edits the sample question, and its subject's name becomes the slot for every other row. */
function QuestionField({ predicate: { sample, says }, action, change }: EditorProps): VNode | null {
  const [{ question = '', subject }] = useState<Partial<PredicateReport['sample'] & object>>(sample ?? {});
  const field = useAutosave(question, action, (text) => {
    if (!subject || !text.includes(subject)) throw new Error(`Keep “${subject}” in the question.`);
    return change({ says: says.length ? says : undefined, forms: { forward: text.replace(subject, '#X#') } });
  });
  if (!subject) return null;
  return <TextField label="Question" {...field} hint={`Each row’s name takes the place of “${subject}”.`} />;
}

function Editor(props: EditorProps & { isChanged: boolean; close(): void }): VNode {
  const { predicate, action, change, isChanged, close } = props;
  const sentences = useAutosave(predicate.says.join('\n'), action, (text) =>
    text ? change({ says: splitLines(text) }) : undefined,
  );
  const unit = useAutosave(predicate.unit ?? '', action, (text) => change({ unit: text }));
  const hint = (
    <>
      One sentence a line, such as <code>#X# was born in #Y#</code>, where <code>#X#</code> is the row and{' '}
      <code>#Y#</code> is the cell. Other kinds of question are made from it.
    </>
  );
  return (
    <div ref={useFocusWithin<HTMLDivElement>()} class="editor stack">
      <QuestionField {...props} />
      <TextField label="As a statement" {...sentences} rows={Math.max(2, predicate.says.length)} hint={hint} />
      {predicate.values === 'number' && <TextField label="Unit" {...unit} placeholder="None" />}
      <div class="row tight">
        <button type="button" class="primary" onClick={close}>
          Done
        </button>
        {isChanged && (
          <button type="button" class="quiet" onClick={() => action.run(() => change({}).then(close))}>
            Undo my changes
          </button>
        )}
      </div>
    </div>
  );
}

function describeAbsence({ skipped, uncertain }: PredicateReport, isChanged: boolean): string {
  if (uncertain) return 'Left out, because its meaning is unclear. Edit it to say what it means.';
  if (!skipped) return 'Not asked by itself. It may still take part in other questions.';
  return isChanged ? 'Switched off.' : toPageMessage(`Skipped: ${skipped}.`);
}

export function PredicateRow(props: { graphId: string; predicate: PredicateReport; isChanged: boolean }): VNode {
  const { graphId, predicate, isChanged } = props;
  const { iri, label, facts, skipped, sample, confidence } = predicate;
  const [isEditing, setEditing] = useState(false);
  const action = useAction();
  const change = (entry: PredicateEntry): Promise<unknown> =>
    patchGraph(graphId, '/wording', { predicate: iri, ...entry });
  return (
    <li class="predicate" aria-busy={action.busy.value}>
      <button
        type="button"
        role="switch"
        class="switch"
        aria-checked={!skipped}
        aria-label={`Ask about ${label}`}
        onClick={action.on(() => change({ skip: !skipped }))}
      />
      <div class="name" title={iri}>
        <b>{label}</b>
        <small>
          {formatCount(facts, 'fact')}
          {isChanged && ' · changed'}{' '}
          {!skipped && !isChanged && confidence < MIN_UNMARKED_CONFIDENCE && <span class="tag medium">Check</span>}
        </small>
      </div>
      <p class="sample" aria-live="polite">
        {sample ? (
          <>
            {sample.question} <b class="answer">{sample.answers.join('; ')}</b>
          </>
        ) : (
          <span class="muted">{describeAbsence(predicate, isChanged)}</span>
        )}
      </p>
      <button
        type="button"
        class="quiet square"
        title="Edit the wording"
        aria-label={`Edit the wording of ${label}`}
        aria-expanded={isEditing}
        onClick={() => setEditing(!isEditing)}
      >
        <Icon name={isEditing ? 'cross' : 'pencil'} />
      </button>
      {isEditing && (
        <Editor
          predicate={predicate}
          action={action}
          change={change}
          isChanged={isChanged}
          close={() => setEditing(false)}
        />
      )}
      <ErrorMessage of={action} />
    </li>
  );
}
