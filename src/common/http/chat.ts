// A client for the chat completions API of any OpenAI-compatible server.
import * as z from 'zod';
import { InputError } from '../index.ts';
import { ServiceClient } from './client.ts';
import type { ServiceOptions } from './types.ts';

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ChatOptions extends Pick<ServiceOptions, 'timeoutMs' | 'retries' | 'backoffMs' | 'concurrency'> {
  /** The server's origin, its base URL (`.../v1`) or its whole `/chat/completions` URL. */
  url: string;
  model?: string;
  /** Sent as a bearer token. */
  key?: string;
  /** Further fields of the request body, such as `temperature`. None is sent by default: some models refuse them. */
  parameters?: Record<string, unknown>;
}

const DEFAULT_TIMEOUT_MS = 300_000;

const completionSchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1),
});

function resolveCompletionsUrl(address: string): URL {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("The language model's URL must start with http:// or https://.");
  const path = url.pathname.replace(/\/$/, '') || '/v1';
  url.pathname = path.endsWith('/chat/completions') ? path : `${path}/chat/completions`;
  return url;
}

function parseCompletion(text: string): string {
  return completionSchema.parse(JSON.parse(text)).choices[0].message.content ?? '';
}

export class ChatClient {
  /** The completions URL, without credentials or query, for messages. */
  readonly address: string;
  readonly #url: URL;
  readonly #fields: Record<string, unknown>;
  readonly #client: ServiceClient;

  constructor({ url, model, key, parameters, timeoutMs = DEFAULT_TIMEOUT_MS, ...limits }: ChatOptions) {
    this.#url = resolveCompletionsUrl(url);
    this.address = this.#url.origin + this.#url.pathname;
    this.#fields = { model, ...parameters };
    this.#client = new ServiceClient({
      ...limits,
      name: 'The language model',
      timeoutMs,
      secrets: [key],
      headers: key ? { authorization: `Bearer ${key}` } : {},
      classify: ({ status, text }) => {
        // A body that is not a completion throws, which the client retries as malformed.
        if (status === 200) parseCompletion(text);
        return undefined;
      },
    });
  }

  /** The text of the model's reply. Throws a ServiceError once the retries are exhausted. */
  async complete(messages: ChatMessage[], signal?: AbortSignal): Promise<string> {
    const { text } = await this.#client.request({ url: this.#url, json: { ...this.#fields, messages }, signal });
    return parseCompletion(text);
  }
}
