import type { VNode } from 'preact';
import type { Question } from '../../../common/index.ts';
import { LEVELS } from '../../../common/question.ts';
import { capitalize, formatNumber } from '../format.ts';

const MAX_BARS = 4;

type Counts = [name: string, count: number][];

function countByKey(questions: Question[], listKeys: (question: Question) => Iterable<string>): Counts {
  const counts = new Map<string, number>();
  for (const question of questions) for (const key of listKeys(question)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function Bars({ title, counts, coloured }: { title: string; counts: Counts; coloured?: boolean }): VNode {
  const most = Math.max(1, ...counts.map(([, count]) => count));
  const bars = (some: Counts): VNode => (
    <ul>
      {some.map(([name, count]) => (
        <li key={name}>
          <span title={name}>{capitalize(name)}</span>
          <span class={coloured ? `length ${name}` : 'length'} style={{ width: `${(100 * count) / most}%` }} />
          <span class="figure muted">{formatNumber(count)}</span>
        </li>
      ))}
    </ul>
  );
  return (
    <section class="bars">
      <h3>{title}</h3>
      {bars(counts.slice(0, MAX_BARS))}
      {counts.length > MAX_BARS && (
        <details>
          <summary>{formatNumber(counts.length - MAX_BARS)} more</summary>
          {bars(counts.slice(MAX_BARS))}
        </details>
      )}
    </section>
  );
}

export function Distribution({ questions }: { questions: Question[] }): VNode {
  const levels = new Map(countByKey(questions, ({ difficulty }) => [difficulty.level]));
  return (
    <div class="card spread">
      <Bars title="Levels" counts={LEVELS.map((level) => [level, levels.get(level) ?? 0])} coloured />
      <Bars title="Shapes" counts={countByKey(questions, ({ shape }) => [shape])} />
      <Bars
        title="Predicates"
        counts={countByKey(questions, ({ facts }) => new Set(facts.map(([, predicate]) => predicate)))}
      />
    </div>
  );
}
