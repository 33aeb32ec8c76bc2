export { Encoder, MAX_TOKENS } from './encoder.ts';
