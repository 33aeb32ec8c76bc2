// `querist/endpoint`: a graph that stays on its SPARQL server.
export { type EndpointOptions, openEndpoint } from '../../generate/endpoint/index.ts';
