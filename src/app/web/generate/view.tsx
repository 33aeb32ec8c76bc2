import type { VNode } from 'preact';
import { applyDecision } from '../../server/decision.ts';
import type { SetInfo } from '../../server/schemas.ts';
import { Icon } from '../components/icon.tsx';
import { EmptyState, ErrorMessage, Heading, JobProgress } from '../components/messages.tsx';
import { PagedList } from '../components/paged-list.tsx';
import { QuestionRow } from '../components/question.tsx';
import { useScrollIntoView } from '../components/scroll.ts';
import { capitalize, formatCount, formatNumber } from '../format.ts';
import { toPageMessage } from '../page-messages.ts';
import { QuickExport } from '../review/export.tsx';
import { generating, graph, questions, requestedCount, review, set } from '../state.ts';
import { Distribution } from './distribution.tsx';
import { GenerateForm } from './form.tsx';

function Summary({ info }: { info: SetInfo }): VNode {
  const { size, title, options, shortfall } = info;
  return (
    <>
      <div class="row wrap">
        <div class="grow" role="status">
          <h2 class="large">{formatCount(size, 'question')}</h2>
          <p class="muted">
            {size < options.count && !shortfall && `Stopped short of ${formatNumber(options.count)}. `}Saved as “{title}
            ”.
          </p>
        </div>
        <div class="row tight">
          <a class="button" href="#/play">
            Play
          </a>
          <a class="button" href="#/review">
            Review <Icon name="next" />
          </a>
        </div>
      </div>
      {shortfall && (
        <p class="notice">
          You asked for {formatNumber(shortfall.wanted)}. {capitalize(toPageMessage(shortfall.reason))}
        </p>
      )}
      <QuickExport info={info} />
    </>
  );
}

function Results(): VNode {
  const isOtherGraph = set.value && set.value.graph !== graph.value?.id;
  const [info, all] = isOtherGraph ? [undefined, []] : [set.value, questions.value];
  const isBusy = generating.busy.value;
  const top = useScrollIntoView(isBusy);
  const done = set.value ? 0 : all.length;
  const total = requestedCount.value;
  return (
    <div ref={top} class="stack">
      <ErrorMessage of={generating} />
      {isBusy ? (
        <JobProgress
          action={generating}
          label={`Writing: ${formatNumber(done)} of ${formatNumber(total)}`}
          done={done}
          total={total}
        />
      ) : (
        info && <Summary key={info.id} info={info} />
      )}
      {all.length > 0 && (
        <>
          <h2 class="unseen">The questions</h2>
          <Distribution questions={all} />
          <PagedList key={all[0].id} items={all} name="questions">
            {(question) => (
              <QuestionRow key={question.id} question={applyDecision(question, review.value[question.id])} />
            )}
          </PagedList>
        </>
      )}
      {!all.length && !isBusy && (
        <EmptyState title="Ready when you are">
          Press Generate. Each question comes with its answers and the facts that prove them.
        </EmptyState>
      )}
    </div>
  );
}

export function GenerateView(): VNode {
  return (
    <div class="stack">
      <Heading title="Generate">
        {graph.value && (
          <>
            From <a href="#/load">{graph.value.name}</a>
          </>
        )}
      </Heading>
      {graph.value ? (
        <div class="split">
          <GenerateForm key={graph.value.id} graph={graph.value} />
          <Results />
        </div>
      ) : (
        <EmptyState title="No facts yet" to={['load', 'Load facts']}>
          Load a spreadsheet or a graph, or pick an example.
        </EmptyState>
      )}
    </div>
  );
}
