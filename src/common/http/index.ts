export { getDefaultCacheDirectory } from './cache.ts';
export { ChatClient, type ChatMessage, type ChatOptions } from './chat.ts';
export { ServiceClient } from './client.ts';
export { BudgetSpentError, RequestFailedError } from './errors.ts';
export { configureProxy } from './fetch.ts';
export type { ServiceOptions, ServiceReply, ServiceRequest, Verdict } from './types.ts';
