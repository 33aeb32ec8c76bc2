// Builds language pack requests by hand, over predicates that a real profile describes.
import { toNoun } from '../../src/common/english/index.ts';
import { profileTurtle } from '../support/graphs.ts';

const BASE = 'http://example.org/';
const SAMPLE_OBJECTS = { entity: ':B', text: '"word"', number: '12', year: '"1990"^^xsd:gYear', boolean: 'true' };

/** `predicates` maps a local name to the kind of its objects and its lexicon entry. */
export async function createRequestBuilder(predicates, lang = undefined) {
  const entries = Object.entries(predicates);
  const turtle = entries.map(([name, [kind]]) => `:A :${name} ${SAMPLE_OBJECTS[kind]} .`).join('\n');
  const lexicon = {
    version: 2,
    lang,
    predicates: Object.fromEntries(entries.map(([name, [, entry]]) => [name, entry ?? {}])),
  };
  const profile = await profileTurtle(turtle, { lexicon, lang });
  const getPredicate = (iri) => profile.predicates.find(({ statistics }) => statistics.iri === iri);

  /** `build` receives the tree constructors and returns a query, or a set to select. */
  return (build, neighbourNoun = undefined) => {
    const parameters = [];
    const features = new Map();
    const bind = (text, noun = undefined, more = {}) => {
      const label = text.replace(/^the | (kilometers|kilograms)$/, '');
      return {
        parameter: parameters.push({ text, plural: false, noun: noun && toNoun(noun), answer: { label }, ...more }) - 1,
      };
    };
    const toSet = (input) =>
      typeof input === 'string'
        ? { kind: 'term', term: bind(input) }
        : input.kind
          ? input
          : { kind: 'term', term: input };
    const toValue = (value) => (typeof value === 'string' ? { kind: 'property', predicate: BASE + value } : value);
    const join =
      (direction) =>
      (name, input, transitive = undefined) => ({
        kind: 'join',
        predicate: BASE + name,
        direction,
        transitive,
        input: toSet(input),
      });
    const tree = build({
      bind,
      /** Sets the features of a set. */
      having(noun, size, expression) {
        features.set(expression, { size, noun: noun && toNoun(noun) });
        return expression;
      },
      all: (noun) => {
        const expression = { kind: 'class', predicate: 'type', classTerm: noun };
        features.set(expression, { size: 9, noun: toNoun(noun) });
        return expression;
      },
      objects: join('forward'),
      subjects: join('backward'),
      domain: (name, direction = 'forward') => ({ kind: 'domain', predicate: BASE + name, direction }),
      and: (...inputs) => ({ kind: 'intersection', inputs }),
      or: (...inputs) => ({ kind: 'union', inputs: inputs.map(toSet) }),
      except: (input, excluded) => ({ kind: 'difference', input, excluded }),
      filter: (input, value, operator, operand) => ({
        kind: 'filter',
        input,
        value: toValue(value),
        operator,
        operand: typeof operand === 'string' ? bind(operand) : operand,
      }),
      top: (input, value, order = 'descending', offset = 0) => ({
        kind: 'top',
        input,
        value: toValue(value),
        order,
        offset,
        limit: 1,
      }),
      degree: (name, direction) => ({ kind: 'degree', predicate: BASE + name, direction }),
      count: (input) => ({ kind: 'count', input }),
      ask: (input, member) => ({ kind: 'ask', input, member: bind(member) }),
      aggregate: (operator, input, value, decimals = undefined) => ({
        kind: 'aggregate',
        input,
        operator,
        value: toValue(value),
        decimals,
      }),
    });
    const query = ['count', 'ask', 'aggregate'].includes(tree.kind) ? tree : { kind: 'select', input: tree };
    const getFeatures = (expression) => ({
      size: 1,
      isPast: false,
      isMediator: false,
      noun: expression.kind === 'domain' && neighbourNoun ? toNoun(neighbourNoun) : undefined,
      ...features.get(expression),
    });
    return { query, parameters, answers: [], hasNouns: true, getFeatures, getPredicate };
  };
}
