import { defineConfig } from 'vitest/config';

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: {
    include: ['{src,workers,bench,tests}/**/*.test.{ts,tsx}'],
    // Browser journeys and long runs share two cores on small machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
