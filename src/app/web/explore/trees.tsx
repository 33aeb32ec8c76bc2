import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ExploredQuestion, Rejection } from '../../../explore/index.ts';
import { Icon } from '../components/icon.tsx';
import { PagedList } from '../components/paged-list.tsx';
import { formatNumber, joinLabels } from '../format.ts';

const REASONS: Record<Rejection, string> = {
  'not-found': 'Never suggested',
  'not-a-question': 'Not a question',
  'off-topic': 'Off topic',
  ungrammatical: 'Ungrammatical',
  'not-fluent': 'Not fluent',
  'near-duplicate': 'Near duplicate',
  'too-long': 'Too long',
  'below-top': 'Below the top',
};
/** Under a seed, larger branches start collapsed. */
const MAX_EXPANDED_SIZE = 12;

interface Tree extends ExploredQuestion {
  branches: Tree[];
  /** How many questions lie under it. */
  size: number;
}

/** The seeds that found most come first. Questions come in the order of finding, so a parent is before its children. */
function buildTrees(questions: ExploredQuestion[]): Tree[] {
  const trees = new Map(questions.map((each): [string, Tree] => [each.question, { ...each, branches: [], size: 0 }]));
  for (const tree of [...trees.values()].reverse()) {
    const parent = tree.parent !== null && trees.get(tree.parent);
    if (!parent) continue;
    parent.branches.unshift(tree);
    parent.size += tree.size + 1;
  }
  return [...trees.values()].filter(({ source }) => source === 'seed').sort((a, b) => b.size - a.size);
}

function Branch({ tree }: { tree: Tree }): VNode {
  const { question, relevance, fluency, rejected, answers, depth, source, branches, size } = tree;
  const [isOpen, setOpen] = useState(!depth || size <= MAX_EXPANDED_SIZE);
  return (
    <li class="branch">
      <div class={rejected ? 'finding rejected' : 'finding'}>
        <Icon name={rejected ? 'cross' : 'check'} />
        <div class="grow">
          <p>
            {question} {answers && <b class="answer">{joinLabels(answers)}</b>}
          </p>
          <div class="row tight wrap small muted">
            {source === 'seed' && <span class="tag">Seed</span>}
            {rejected ? <span class="tag hard">{REASONS[rejected]}</span> : <span class="unseen">Kept</span>}
            <span>
              Relevance {relevance.toFixed(2)}
              {fluency !== null && ` · fluency ${fluency.toFixed(2)}`}
            </span>
            {size > 0 && (
              <button type="button" class="disclose" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
                Led to {formatNumber(size)}
              </button>
            )}
          </div>
        </div>
      </div>
      {isOpen && size > 0 && (
        <ul>
          {branches.map((branch) => (
            <Branch key={branch.question} tree={branch} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function Trees({ questions }: { questions: ExploredQuestion[] }): VNode {
  const trees = useMemo(() => buildTrees(questions), [questions]);
  return (
    <PagedList items={trees} name="seeds">
      {(tree) => <Branch key={tree.question} tree={tree} />}
    </PagedList>
  );
}
