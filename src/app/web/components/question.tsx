import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import type { Level, Question } from '../../../common/index.ts';
import { capitalize, formatAnswers, formatCount } from '../format.ts';
import { FactDiagram } from './fact-diagram.tsx';

export function LevelTag({ level }: { level: Level }): VNode {
  return <span class={`tag ${level}`}>{capitalize(level)}</span>;
}

/** One pattern a line. A quoted literal or an IRI is passed over whole. */
function indentSparql(sparql: string): string {
  let depth = 0;
  return sparql.replace(/"(?:[^"\\]|\\.?)*(?:"|$)|<[^\s<>]*>|\{ | \.(?= \})| \. | \}/g, (token) => {
    if (token === '{ ') return `{\n${'  '.repeat(++depth)}`;
    if (token === ' }') return `\n${'  '.repeat(Math.max(0, --depth))}}`;
    return token === ' . ' ? ` .\n${'  '.repeat(depth)}` : token;
  });
}

function Proof({ question }: { question: Question }): VNode {
  const { explanation, difficulty, sparql, sources } = question;
  return (
    <div class="proof">
      {question.facts.length > 0 && <FactDiagram question={question} />}
      <dl>
        <dt>Because</dt>
        <dd>{explanation || 'The data has no such fact.'}</dd>
        <dt>Why {difficulty.level}</dt>
        <dd>
          {difficulty.reasons?.length ? `${capitalize(difficulty.reasons.join('; '))}. ` : ''}
          <span class="muted">Score {difficulty.score.toFixed(2)} of 1.</span>
        </dd>
        <dt>Source</dt>
        <dd>{[...new Set(sources)].join('; ') || 'None'}</dd>
        <dt>SPARQL</dt>
        <dd>
          <pre>{indentSparql(sparql)}</pre>
        </dd>
      </dl>
    </div>
  );
}

interface Props {
  question: Question;
  state?: string;
  tags?: ComponentChildren;
  actions?: ComponentChildren;
  /** Stands under the question: an editor, or a message. */
  children?: ComponentChildren;
}

export function QuestionRow({ question, state = '', tags, actions, children }: Props): VNode {
  const isOpen = useSignal(false);
  const { answers, choices = [], shape, hops, difficulty } = question;
  const wrong = choices.filter(({ value }) => answers.every((answer) => answer.value !== value));
  const toggle = (): void => {
    isOpen.value = !isOpen.value;
  };
  return (
    <li class={`question ${state}`}>
      <p class="wording" lang={question.lang}>
        {question.question}
      </p>
      <p class="answers">
        <span class="unseen">Answer: </span>
        <b>{formatAnswers(question)}</b>
        {wrong.length > 0 && <span class="muted"> not {wrong.map(({ label }) => label).join(' · ')}</span>}
      </p>
      {children}
      <div class="row wrap foot">
        <div class="row tight wrap grow">
          <LevelTag level={difficulty.level} />
          <span class="small muted">
            {capitalize(shape)} · {formatCount(hops, 'hop')}
          </span>
          {question.edited && <span class="tag medium">Edited</span>}
          {tags}
          <button type="button" class="disclose" aria-expanded={isOpen.value} onClick={toggle}>
            Proof
          </button>
        </div>
        {actions}
      </div>
      {isOpen.value && <Proof question={question} />}
    </li>
  );
}
