import { Graph, layout } from '@dagrejs/dagre';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Fact, Question } from '../../../common/index.ts';
import { formatCount } from '../format.ts';

const MAX_FACTS = 12;
const MAX_LABEL_LENGTH = 28;
const NODE_HEIGHT = 30;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  text: string;
}

interface DiagramLayout {
  width: number;
  height: number;
  nodes: (Box & { name: string })[];
  edges: (Box & { points: { x: number; y: number }[] })[];
}

const measuringContext = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

function measureLabel(label: string, fontSize: number, padding: number): { text: string; width: number } {
  const letters = [...label];
  const text = letters.length > MAX_LABEL_LENGTH ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join('')}…` : label;
  measuringContext.font = `500 ${fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  return { text, width: measuringContext.measureText(text).width + padding };
}

function computeLayout(facts: Fact[], rankdir: 'LR' | 'TB'): DiagramLayout {
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir, nodesep: 14, ranksep: 44, marginx: 4, marginy: 4 });
  // By number, since the layout keeps its nodes in plain objects, where a name such as "constructor" means something.
  const names = [...new Set(facts.flatMap(([subject, , object]) => [subject, object]))];
  const key = (name: string): string => `n${names.indexOf(name)}`;
  const nodes = names.map((name) => ({ name, ...measureLabel(name, 13, 26), height: NODE_HEIGHT }));
  const edges = facts.map(([, predicate]) => ({ ...measureLabel(predicate, 12, 10), height: 18, labelpos: 'c' }));
  for (const node of nodes) graph.setNode(key(node.name), node);
  for (const [i, [subject, , object]] of facts.entries()) graph.setEdge(key(subject), key(object), edges[i], `e${i}`);
  layout(graph);
  return { ...graph.graph(), nodes, edges } as DiagramLayout;
}

/** Across if that fits, or else whichever way is narrower. */
function chooseLayout(facts: Fact[], room: number): DiagramLayout {
  const across = computeLayout(facts, 'LR');
  const down = across.width > room * 1.1 && computeLayout(facts, 'TB');
  return down && down.width < across.width ? down : across;
}

function Label({ x, y, width, height, text }: Box): VNode {
  return (
    <>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={height / 2} />
      <text x={x} y={y}>
        {text}
      </text>
    </>
  );
}

/** The facts that prove a question's answers. */
export function FactDiagram({ question: { facts, answers, mentions } }: { question: Question }): VNode {
  const frame = useRef<HTMLElement>(null);
  const arrow = useId();
  const [drawn, setDrawn] = useState<DiagramLayout>();
  useLayoutEffect(() => {
    const draw = (): void => setDrawn(chooseLayout(facts.slice(0, MAX_FACTS), frame.current?.clientWidth ?? 0));
    if (!facts.length) return;
    draw();
    addEventListener('resize', draw);
    return () => removeEventListener('resize', draw);
  }, [facts]);
  const getRole = (name: string): string =>
    answers.some(({ label }) => label === name)
      ? 'answer'
      : mentions.some(({ label }) => label === name)
        ? 'named'
        : 'middle';
  const roles = new Set(drawn?.nodes.map(({ name }) => getRole(name)));
  return (
    <figure ref={frame} class="drawing">
      {drawn && (
        <svg
          role="img"
          aria-label={facts
            .slice(0, MAX_FACTS)
            .map((fact) => fact.join(', '))
            .join('. ')}
          viewBox={`0 0 ${drawn.width} ${drawn.height}`}
          width={drawn.width}
        >
          <marker id={arrow} viewBox="0 0 8 8" refX={8} refY={4} markerWidth={6} markerHeight={6} orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {drawn.edges.map(({ points }) => {
            const line = points.map(({ x, y }) => `${x},${y}`).join(' ');
            return <polyline key={line} points={line} marker-end={`url(#${arrow})`} />;
          })}
          {drawn.edges.map((edge) => (
            <g key={`${edge.x} ${edge.y}`} class="edge">
              <Label {...edge} />
            </g>
          ))}
          {drawn.nodes.map((node) => (
            <g key={node.name} class={getRole(node.name)}>
              <title>{node.name}</title>
              <Label {...node} />
            </g>
          ))}
        </svg>
      )}
      <figcaption>
        {roles.has('named') && <span class="key named">In the question</span>}
        {roles.has('middle') && <span class="key middle">Not named</span>}
        {roles.has('answer') && <span class="key answer">Answer</span>}
        {facts.length > MAX_FACTS && <span>and {formatCount(facts.length - MAX_FACTS, 'more fact')}</span>}
      </figcaption>
    </figure>
  );
}
