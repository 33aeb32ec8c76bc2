// Words any subgraph, tree or not. No graph stands behind it, so none of the guarantees apply.

import { getLocalName, identifierToWords, inflectName, lookUp, type Noun, toNoun } from '../common/english/index.ts';
import { hashText, type Lexicon, memoize, Random, type Subgraph, type SubgraphEdge } from '../common/index.ts';
import { extractIriLabel, getWikidataLabel, inferPhrasing } from '../schema/index.ts';
import { realizeUnchecked } from './en/grammar.ts';
import { classifyMention } from './en/names.ts';
import { createLexeme, type Lexeme } from './lexeme.ts';
import type { Link, Name, QuestionPlan, SetPlan } from './plan.ts';
import type { Mention } from './request.ts';
import { createName } from './signature.ts';
import { applyTemplates } from './templates.ts';
import { fillSlots } from './tokens.ts';
import { accumulateWeights, sampleIndex } from './variants.ts';

export interface SubgraphOptions {
  lexicon?: Lexicon;
  /** `easy` names the entities next to the answer; otherwise they are described where the subgraph goes further. */
  level?: string;
  /** False ignores the lexicon's templates. */
  templates?: boolean;
}

const MAX_DEPTH = 4;
const MAX_LINKS = 3;

/** A subgraph's plan, and the mention for each of its parameters. */
export interface PlannedQuestion {
  plan: QuestionPlan;
  parameters: readonly Mention[];
}

function getLabel(predicate: string): string {
  return getWikidataLabel(predicate) ?? (/\s/.test(predicate) ? predicate : (extractIriLabel(predicate) ?? predicate));
}

const inferLexeme = memoize((predicate: string) =>
  createLexeme(inferPhrasing(getLabel(predicate) || 'link', { values: 'entity' })),
);

export function findLexeme(predicate: string, lexicon?: Lexicon): Lexeme {
  const keys = [predicate, getLocalName(predicate), identifierToWords(getLabel(predicate))];
  const entry = Object.entries(lexicon?.predicates ?? {}).find(([key]) => keys.includes(key))?.[1];
  return entry ? createLexeme(inferPhrasing(getLabel(predicate), { values: 'entity' }, entry)) : inferLexeme(predicate);
}

/** A Freebase path names its subject's type: `/film/actor/film` belongs to an actor. */
function extractSubjectType(predicate: string): Noun | undefined {
  const type = /^\/|\/ns\//.test(predicate)
    ? /^(?:\/.+\/|.*\.)(\w+)[/.]\w+$/.exec(predicate.slice(0, 300))?.[1]
    : undefined;
  const noun = type ? toNoun(identifierToWords(type)) : undefined;
  return noun && lookUp(noun.head).noun ? noun : undefined;
}

/** Returns undefined for a subgraph with no facts. */
export function planSubgraph(
  { nodes, edges }: Subgraph,
  { lexicon, level }: SubgraphOptions,
): PlannedQuestion | undefined {
  const answers = nodes.flatMap(({ isAnswer }, index) => (isAnswer ? [index] : []));
  const incidentEdges = nodes.map((): SubgraphEdge[] => []);
  for (const edge of edges) for (const node of new Set([edge.subject, edge.object])) incidentEdges[node].push(edge);
  const root = answers.find((node) => incidentEdges[node].length) ?? edges.at(-1)?.object;
  if (root === undefined) return undefined;
  const visited = new Set([root, ...answers]);
  const parameters: Mention[] = [];

  const inferNoun = (node: number): Noun | undefined =>
    incidentEdges[node]
      .map(({ subject, predicate }) => {
        const { nouns, roleNoun } = findLexeme(predicate, lexicon);
        return subject === node ? (nouns.subject ?? extractSubjectType(predicate)) : (nouns.object ?? roleNoun);
      })
      .find(Boolean);
  const addName = (node: number, label: string): Name => {
    const noun = inferNoun(node);
    const mention = { text: label, plural: inflectName(label, noun, false).plural, noun, answer: { label } };
    return createName(mention, parameters.push(mention) - 1, classifyMention(mention), noun ? [noun.head] : []);
  };
  const createLink = ({ subject, predicate }: SubgraphEdge, node: number, target: Name | SetPlan): Link => {
    const end = subject === node ? 'subject' : 'object';
    const lexeme = findLexeme(predicate, lexicon);
    const step = {
      lexeme,
      end,
      isSingleValued: end === 'object',
      isMultiValued: false,
      isReverseSingleValued: true,
    } as const;
    return { kind: 'link', step, target };
  };

  const planNode = (node: number, depth: number): SetPlan => {
    const links: Link[] = [];
    for (const edge of incidentEdges[node]) {
      const neighbour = edge.subject === node ? edge.object : edge.subject;
      if (visited.has(neighbour) || links.length >= MAX_LINKS) continue;
      visited.add(neighbour);
      const { name } = nodes[neighbour];
      const isNamed = name !== undefined && (level === 'easy' || links.some(({ target }) => target.kind === 'set'));
      const nested = !isNamed && depth < MAX_DEPTH ? planNode(neighbour, depth + 1) : undefined;
      const target = nested?.constraints.length ? nested : name === undefined ? undefined : addName(neighbour, name);
      if (target) links.push(createLink(edge, node, target));
    }
    return {
      kind: 'set',
      constraints: links.sort((a, b) => Number(a.target.kind === 'set') - Number(b.target.kind === 'set')),
      hasClass: false,
      noun: inferNoun(node),
      isPlural: depth === 0 && answers.length > 1,
      isPast: false,
      isMediator: depth > 0 && nodes[node].name === undefined,
    };
  };

  const set = planNode(root, 0);
  if (!set.constraints.length) {
    // Every neighbour is an answer or has no name, so the question uses the first fact.
    const [edge] = incidentEdges[root];
    const neighbour = edge.subject === root ? edge.object : edge.subject;
    set.constraints.push(createLink(edge, root, addName(neighbour, nodes[neighbour].name ?? 'it')));
  }
  return { plan: { goal: { kind: 'select' }, set, qualifiers: [], requiresNouns: false, names: [] }, parameters };
}

/** One line: the user's template if one fits, else the grammar's wording. Empty for a subgraph with no facts. */
export function wordSubgraph(subgraph: Subgraph, options: SubgraphOptions = {}): string {
  const planned = planSubgraph(subgraph, options);
  if (!planned) return '';
  const templated = options.templates === false ? [] : applyTemplates(planned.plan);
  const realizations = templated.length ? templated : realizeUnchecked(planned.plan);
  if (!realizations.length) return '';
  const random = new Random(hashText(subgraph.nodes.map(({ id }) => id).join()));
  const { form } = realizations[sampleIndex(accumulateWeights(realizations), random)];
  return fillSlots(form, planned.parameters).replace(/\s+/g, ' ');
}
