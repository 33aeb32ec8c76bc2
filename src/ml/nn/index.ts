export * from './adam.ts';
export * from './attention.ts';
export * from './dropout.ts';
export * from './graph.ts';
export * from './operators.ts';
export * from './program.ts';
export * from './tree-attention.ts';
export * from './weights.ts';
