export { LIMITS } from './limits.ts';
export { type RunningServer, type ServeOptions, serve } from './serve.ts';
export { DEFAULT_DATA_FOLDER } from './services.ts';
