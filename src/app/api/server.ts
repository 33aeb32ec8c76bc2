// `querist/server`: the web page and the HTTP API.
export { type RunningServer, type ServeOptions, serve } from '../server/index.ts';
