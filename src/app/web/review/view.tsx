import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Question } from '../../../common/index.ts';
import { applyDecision } from '../../server/decision.ts';
import type { SetInfo } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { DeleteButton } from '../components/buttons.tsx';
import { RadioGroup, TextField } from '../components/fields.tsx';
import { useFocusWithin } from '../components/focus.ts';
import { Icon } from '../components/icon.tsx';
import { EmptyState, ErrorMessage, Heading } from '../components/messages.tsx';
import { PagedList } from '../components/paged-list.tsx';
import { SetPicker, WithSet } from '../components/set-picker.tsx';
import { foldText, formatAnswers, formatCount, formatNumber, joinLabels } from '../format.ts';
import { countDecisions, deleteSet, questions, renameSet, review } from '../state.ts';
import { ExportForm } from './export.tsx';
import { ReviewRow } from './row.tsx';

/** Without case, accents and digit group separators. */
const toSearchText = (text: string): string => foldText(text).replace(/(?<=\d)[,.\u00a0\u202f](?=\d{3}\b)/g, '');

const searchTexts = new WeakMap<Question, string>();

function getSearchText(question: Question): string {
  const text =
    searchTexts.get(question) ??
    toSearchText(`${question.question} ${formatAnswers(question)} ${joinLabels(question.choices ?? [])}`);
  searchTexts.set(question, text);
  return text;
}

function Rename({ info, close }: { info: SetInfo; close(): void }): VNode {
  const title = useSignal(info.title);
  const action = useAction();
  return (
    <form
      ref={useFocusWithin<HTMLFormElement>()}
      class="editor stack"
      onSubmit={action.on(() => renameSet(info, title.value).then(close))}
    >
      <TextField label="Title" value={title} maxLength={120} hint="Exports carry this title." required />
      <ErrorMessage of={action} />
      <div>
        <button type="submit" class="primary">
          Save
        </button>
      </div>
    </form>
  );
}

function List({ info }: { info: SetInfo }): VNode {
  const [search, filter] = [useSignal(''), useSignal('')];
  const all = questions.value;
  // Not filtered again on each decision, so that a question stays where it is while it is being worked on.
  const shown = useMemo(() => {
    const [words, decisions] = [toSearchText(search.value).split(/\s+/).filter(Boolean), review.peek()];
    return all.filter((question) => {
      const decision = decisions[question.id];
      if (filter.value && (decision?.status ?? 'open') !== filter.value) return false;
      return words.every((word) => getSearchText(applyDecision(question, decision)).includes(word));
    });
  }, [all, search.value, filter.value]);
  const [kept, dropped] = [countDecisions('kept'), countDecisions('dropped')];
  return (
    <div class="stack">
      <div class="filters">
        <TextField label="Search" type="search" value={search} />
        <RadioGroup
          label="Show"
          value={filter}
          choices={[
            ['', 'All'],
            ['open', `To do ${formatNumber(info.size - kept - dropped)}`],
            ['kept', `Kept ${formatNumber(kept)}`],
            ['dropped', `Dropped ${formatNumber(dropped)}`],
          ]}
        />
      </div>
      {shown.length ? (
        <PagedList key={`${search.value} ${filter.value}`} items={shown} name="questions">
          {(question) => <ReviewRow key={question.id} question={question} decision={review.value[question.id]} />}
        </PagedList>
      ) : (
        <EmptyState title="Nothing matches">Try other words, or show all.</EmptyState>
      )}
    </div>
  );
}

function Sidebar({ info }: { info: SetInfo }): VNode {
  const [isRenaming, setRenaming] = useState(false);
  const action = useAction();
  return (
    <div class="stack side set-tools">
      <div class="card stack tight set">
        <SetPicker />
        <div class="row tight">
          <span class="grow small muted">{formatCount(info.size, 'question')}</span>
          <button
            type="button"
            class="quiet square"
            aria-label="Rename this set"
            title="Rename"
            aria-expanded={isRenaming}
            onClick={() => setRenaming(!isRenaming)}
          >
            <Icon name="pencil" />
          </button>
          <DeleteButton what={`the set “${info.title}”`} action={action} remove={() => deleteSet(info.id)} />
        </div>
        {isRenaming && <Rename key={info.id} info={info} close={() => setRenaming(false)} />}
        <ErrorMessage of={action} />
      </div>
      <ExportForm key={info.id} info={info} />
    </div>
  );
}

export function ReviewView(): VNode {
  return (
    <div class="stack">
      <Heading title="Review">Keep, edit, reword, replace or drop each question, then export the rest.</Heading>
      <WithSet>
        {(info) => (
          <div class="split">
            <Sidebar info={info} />
            <List key={info.id} info={info} />
          </div>
        )}
      </WithSet>
    </div>
  );
}
