import type { ServiceReply, ServiceRequest, Verdict } from '../../common/http/index.ts';
import { ServiceClient } from '../../common/http/index.ts';
import { InputError } from '../../common/index.ts';
import type { Provider } from './providers.ts';
import type { SourceOptions, SuggestionSource } from './types.ts';

const RETRIES = 3;

/** Sends requests side by side, but spends the budget on them in the order of the calls, however long each takes. */
function createOrderedSender(
  client: ServiceClient,
  budget: number,
): (request: ServiceRequest) => Promise<ServiceReply> {
  const inFlight = new Set<Promise<unknown>>();
  const mightOverspend = (): boolean => client.requestsSent + (inFlight.size + 1) * (RETRIES + 1) > budget;
  let queueTail: Promise<unknown> = Promise.resolve();
  return async (request) => {
    const started = queueTail.then(async () => {
      while (inFlight.size > 0 && mightOverspend()) await Promise.race(inFlight);
      const reply = client.request(request);
      const settled: Promise<unknown> = Promise.allSettled([reply]).then(() => inFlight.delete(settled));
      inFlight.add(settled);
      return { reply };
    });
    queueTail = started;
    return (await started).reply;
  };
}

function readKey({ title, keyVariable }: Provider, env: Record<string, string | undefined>): string {
  if (!keyVariable) return '';
  const key = env[keyVariable]?.trim();
  if (!key) throw new InputError(`${title} needs a key: set the environment variable ${keyVariable}`);
  return key;
}

export function createServiceSource(
  name: string,
  provider: Provider,
  address: string,
  options: SourceOptions,
): SuggestionSource {
  const { lang = 'en', rate = provider.requestsPerSecond, budget = Infinity, env = process.env, ...rest } = options;
  const key = readKey(provider, env);
  const read = ({ text }: ServiceReply): string[] => provider.read(JSON.parse(text));

  function classify(reply: ServiceReply): Verdict | undefined {
    const verdict = provider.classify?.(reply);
    // A reply that cannot be read throws here, and so is tried again instead of cached.
    if (!verdict && reply.status < 300) read(reply);
    return verdict;
  }

  const client = new ServiceClient({
    ...rest,
    name: provider.title,
    retries: RETRIES,
    rate: { requests: 1, perMs: 1000 / rate },
    budget,
    secrets: [key],
    classify,
  });
  const send = createOrderedSender(client, budget);
  return {
    name,
    async suggest(query): Promise<string[]> {
      const request = provider.request({ address, query, lang, key });
      return request ? read(await send(request)) : [];
    },
  };
}
