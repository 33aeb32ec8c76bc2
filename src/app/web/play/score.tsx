import type { ComponentChildren, VNode } from 'preact';
import type { AttemptItem } from '../../server/quiz-schemas.ts';
import { useFocusWithin } from '../components/focus.ts';
import { PagedList } from '../components/paged-list.tsx';

export const countRight = (items: AttemptItem[]): number => items.filter(({ feedback }) => feedback?.isRight).length;

/** `children` are the buttons under the score. */
export function Score({ items, children }: { items: AttemptItem[]; children: ComponentChildren }): VNode {
  return (
    <>
      <div ref={useFocusWithin<HTMLDivElement>()} class="card stack result">
        <h2 tabIndex={-1} data-first>
          You got{' '}
          <span class="score">
            {countRight(items)} of {items.length}
          </span>
        </h2>
        <div class="row tight wrap">{children}</div>
      </div>
      <PagedList items={items} name="your answers">
        {({ index, question, reply, feedback }) => (
          <li key={index} class={`question ${feedback?.isRight ? 'kept' : 'missed'}`}>
            <p class="wording">{question}</p>
            <p class="answers">
              <b>{feedback?.answers.join('; ')}</b>
              <span class="muted">
                {' '}
                {feedback?.isRight ? 'You got it' : reply ? `You said ${reply.replaceAll('\n', '; ')}` : 'You passed'}
              </span>
            </p>
            <p class="small muted">{feedback?.explanation}</p>
          </li>
        )}
      </PagedList>
    </>
  );
}
