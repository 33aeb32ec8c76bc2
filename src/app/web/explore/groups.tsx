import type { VNode } from 'preact';
import type { QuestionGroup } from '../../../explore/index.ts';
import { PagedList } from '../components/paged-list.tsx';
import { formatCount, joinLabels } from '../format.ts';

const MAX_LISTED_WORDINGS = 10;

function GroupRow({ group }: { group: QuestionGroup }): VNode {
  const { question, count, wordings, mentions, answers } = group;
  const paraphrases = wordings.filter((wording) => wording.question !== question);
  return (
    <li class="branch">
      <div class="finding">
        <div class="grow">
          <p>
            {question} {answers && <b class="answer">{joinLabels(answers)}</b>}
          </p>
          <div class="row tight wrap small muted">
            <span>Asked {formatCount(count, 'time')}</span>
            {mentions.map(({ value, label }) => (
              <span key={value} class="tag">
                {label}
              </span>
            ))}
          </div>
          {paraphrases.slice(0, MAX_LISTED_WORDINGS).map((wording) => (
            <p key={wording.question} class="small muted">
              Also: {wording.question} ({wording.count})
            </p>
          ))}
          {paraphrases.length > MAX_LISTED_WORDINGS && (
            <p class="small muted">And {formatCount(paraphrases.length - MAX_LISTED_WORDINGS, 'more wording')}</p>
          )}
        </div>
      </div>
    </li>
  );
}

export function GroupList({ groups }: { groups: QuestionGroup[] }): VNode {
  if (groups.length === 0) return <p class="muted">No question is in this list.</p>;
  return (
    <PagedList items={groups} name="questions">
      {(group) => <GroupRow key={group.question} group={group} />}
    </PagedList>
  );
}
