export { type EndpointOptions, openEndpoint } from './endpoint.ts';
