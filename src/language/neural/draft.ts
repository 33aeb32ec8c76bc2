// The grammar's wording as the model takes it.
import { capitalize } from '../../common/english/index.ts';
import type { GrammarDraft } from '../../common/index.ts';
import { realizeUnchecked, SCOPES } from '../en/grammar.ts';
import { hasDayOfMonth, type Lexeme } from '../lexeme.ts';
import { listLinks, listSets, listSteps, type Name, type QuestionPlan } from '../plan.ts';
import type { PlannedQuestion } from '../subgraph.ts';
import { fillSlots } from '../tokens.ts';
import { formatPlaceholder, maskMentions, type Skeleton, type Spellings } from './skeleton.ts';

/** A name or value that the question must contain. */
interface DraftMention {
  spellings: Spellings;
  kind: string;
}

/** A wording's scope phrase with its comma and space, which is empty if it has none, and the rest. */
export function splitScope(text: string): { scope: string; question: string } {
  const scope = SCOPES.map((words) => `${words}, `).find((opening) => text.startsWith(opening)) ?? '';
  return { scope, question: text.slice(scope.length) };
}

/** The model's name for the kind of a predicate's literals. */
function getLiteralKind(lexeme: Lexeme | undefined, isDay: boolean): string | undefined {
  if (lexeme?.valueKind === 'time') return isDay ? 'date' : 'year';
  return lexeme?.valueKind === 'entity' ? undefined : lexeme?.valueKind;
}

/** The predicate whose object the question asks for. */
function findAskedLexeme({ set }: QuestionPlan): Lexeme | undefined {
  return listLinks(set).find(({ step }) => step.end === 'object')?.step.lexeme;
}

function listMentions({ plan, parameters }: PlannedQuestion): DraftMention[] {
  const describe = ({ parameter, noun }: Name, objectOf?: Lexeme): DraftMention => {
    const { text, answer } = parameters[parameter];
    return {
      spellings: [text, answer.label],
      kind: getLiteralKind(objectOf, hasDayOfMonth(text)) ?? noun?.category ?? 'thing',
    };
  };
  const mentions = listSets(plan.set).flatMap(({ constraints }) =>
    constraints.flatMap((constraint) => {
      if (constraint.kind === 'comparison') return describe(constraint.bound, constraint.measure.step.lexeme);
      if (constraint.kind !== 'link' || constraint.target.kind !== 'name') return [];
      const { lexeme, end } = constraint.step;
      return lexeme.valueKind === 'boolean' ? [] : describe(constraint.target, end === 'subject' ? lexeme : undefined);
    }),
  );
  const { goal } = plan;
  if (goal.kind === 'choice') mentions.push(...goal.options.map((name) => describe(name)));
  if (goal.kind === 'ask') mentions.push(describe(goal.member, findAskedLexeme(plan)));
  return mentions;
}

/** `names` holds what each placeholder of the text stands for. */
export function createDraft(planned: PlannedQuestion, { text, names }: Skeleton): GrammarDraft {
  const { plan } = planned;
  const mentions = listMentions(planned);
  const findKind = (name: string): string =>
    mentions.find(({ spellings }) => spellings.includes(name))?.kind ?? 'thing';
  const asked = findAskedLexeme(plan);
  return {
    text,
    names: names
      .map((name, index) => ({ name: formatPlaceholder(index), kind: findKind(name) }))
      .sort((a, b) => text.indexOf(a.name) - text.indexOf(b.name)),
    answer: getLiteralKind(asked, asked?.precision === 'day') ?? plan.set.noun?.singular ?? 'thing',
    predicates: [...new Set(listSteps(plan).map(({ lexeme }) => lexeme))].map(({ label, says }) => ({
      label,
      says: [...says],
    })),
  };
}

/** The grammar's wordings, however awkward, without a scope. The best is first. */
export function listUncheckedWordings({ plan, parameters }: PlannedQuestion): string[] {
  return realizeUnchecked(plan).map(({ form }) => fillSlots(form, parameters));
}

/** Returns undefined unless every mention could be masked. */
export function createSkeleton(planned: PlannedQuestion, wording: string | undefined): Skeleton | undefined {
  if (!wording) return undefined;
  const spellings = listMentions(planned).map((mention) => mention.spellings);
  const { text, names } = maskMentions(wording, spellings);
  return names.length === spellings.length ? { text: capitalize(text), names } : undefined;
}
