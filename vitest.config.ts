import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // The default leaves one core free, which halves the throughput of a two-core machine.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Vite's transform breaks the WebAssembly runtime's dynamic import.
    server: { deps: { external: [/\/dist\/runtime\//] } },
  },
});
