import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { QuizInfo, QuizResults } from '../../server/quiz-schemas.ts';
import { useAction } from '../action.ts';
import { request, requestJson } from '../api.ts';
import { DocumentBrowser } from '../components/document-browser.tsx';
import { Checkbox } from '../components/fields.tsx';
import { EmptyState, ErrorMessage, Heading, Spinner } from '../components/messages.tsx';
import { PagedList } from '../components/paged-list.tsx';
import { SetPicker, WithSet } from '../components/set-picker.tsx';
import { ShareLink } from '../components/share-link.tsx';
import { formatCount } from '../format.ts';
import { navigate } from '../route.ts';

const POLL_INTERVAL_MS = 3000;
const MAX_WRONG_REPLIES = 4;

function QuizForm({ setId }: { setId: string }): VNode {
  const showsAnswers = useSignal(false);
  const action = useAction();
  const submit = action.on(async () => {
    const { id } = await requestJson<QuizInfo>('quizzes', {
      body: { set: setId, showsAnswers: showsAnswers.value },
      isQueued: true,
    });
    navigate(`class/${id}`);
  });
  return (
    <form class="card stack side" onSubmit={submit}>
      <h2>New quiz</h2>
      <SetPicker />
      <Checkbox label="Practice: show each answer at once" value={showsAnswers} />
      <small>
        Otherwise pupils see the answers when you close the quiz. Later changes to the set do not affect it.
      </small>
      <ErrorMessage of={action} />
      <button type="submit" class="primary">
        Create the link
      </button>
    </form>
  );
}

function QuestionResult({ result }: { result: QuizResults['questions'][number] }): VNode {
  const { question, answers, replyCount, rightCount, wrongReplies } = result;
  const frequent = wrongReplies.slice(0, MAX_WRONG_REPLIES).map(({ text, count }) => `${text} (${count})`);
  return (
    <li class="question">
      <p class="wording">{question}</p>
      <p class="answers">
        <b>{answers.join('; ')}</b>
        {frequent.length > 0 && <span class="muted"> Wrong: {frequent.join(' · ')}</span>}
      </p>
      <div class="row tally">
        <progress aria-label="Right replies" max={replyCount || 1} value={rightCount} />
        <span class="figure small muted">{replyCount ? `${rightCount} of ${replyCount} right` : 'No replies yet'}</span>
      </div>
    </li>
  );
}

function Results({ id }: { id: string }): VNode {
  const results = useSignal<QuizResults>();
  const [polling, updating] = [useAction(), useAction()];
  const refresh = (): Promise<void> =>
    polling.run(async (signal) => {
      results.value = await requestJson(`quizzes/${id}`, { signal });
    });
  useEffect(() => {
    void refresh();
    const timer = setInterval(() => document.hidden || polling.busy.value || refresh(), POLL_INTERVAL_MS);
    return () => clearInterval(timer);
  }, []);
  if (!results.value) return polling.error.value ? <ErrorMessage of={polling} /> : <Spinner>Counting…</Spinner>;
  const { isOpen, size, pupils, questions } = results.value;
  const toggleOpen = updating.on(() =>
    request(`quizzes/${id}`, { method: 'PATCH', body: { isOpen: !isOpen } }).then(refresh),
  );
  return (
    <>
      <section class="card stack">
        <div class="row wrap">
          <div class="grow">
            <h2>
              {isOpen ? 'Open' : 'Closed'}: {formatCount(pupils.length, 'pupil')}
            </h2>
            <p class="muted">
              {isOpen ? 'This link reaches the quiz and nothing else.' : 'Pupils can now see the answers.'}
            </p>
          </div>
          <button type="button" onClick={toggleOpen}>
            {isOpen ? 'Close the quiz' : 'Open it again'}
          </button>
        </div>
        <ShareLink label="Link for pupils" path={`quiz/${id}`} />
        <ErrorMessage of={polling} />
        <ErrorMessage of={updating} />
        {pupils.length > 0 && (
          <table>
            <thead>
              <tr>
                <th scope="col">Pupil</th>
                <th scope="col">Answered</th>
                <th scope="col">Right</th>
              </tr>
            </thead>
            <tbody>
              {pupils.map(({ name, replyCount, rightCount }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>
                    {replyCount} of {size}
                  </td>
                  <td>{rightCount}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </section>
      <h2>By question</h2>
      <PagedList items={questions} name="results by question">
        {(result) => <QuestionResult key={result.index} result={result} />}
      </PagedList>
    </>
  );
}

export function ClassView(): VNode {
  const empty = (
    <EmptyState title="No quiz yet">Create a link, and give it to your pupils. Their results appear here.</EmptyState>
  );
  const form = <WithSet>{({ id }) => <QuizForm setId={id} />}</WithSet>;
  return (
    <div class="stack">
      <Heading title="Class">Have pupils take a quiz in their browsers, and see what they got wrong.</Heading>
      <DocumentBrowser view="class" path="quizzes" name="Quiz" form={form} empty={empty}>
        {(id) => <Results key={id} id={id} />}
      </DocumentBrowser>
    </div>
  );
}
