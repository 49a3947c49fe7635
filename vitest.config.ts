import { defineConfig } from 'vitest/config';
import { withoutEngines } from './scripts/engines.js';

/** These run a second time, on PostgreSQL and S3. */
const ON_ENGINES = [
  'tests/api/{access,accounts,checkpoints,files,lists,machines,queue,races,revisions,runNames,runs,stepping,workspaces}.test.ts',
  'tests/graphData/routes.test.ts',
];

const shared = {
  // Browser journeys and long runs share two cores on small machines.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  tags: [
    { name: 'long', description: 'Left to `npm run test:long`, so that `npm test` stays short.' },
    { name: 'stand-in', description: 'Uses the files of ../shared, or stand-ins where that is absent.' },
  ],
};
const assetsInclude = ['**/*.wasm'];

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: 'tests/support/engineSetup.ts',
    projects: [
      {
        assetsInclude,
        test: { ...shared, name: 'main', include: ['{src,workers,bench,tests}/**/*.test.{ts,tsx}'] },
      },
      {
        assetsInclude,
        test: {
          ...shared,
          name: 'engines',
          include: withoutEngines ? [] : ON_ENGINES,
          env: { TEST_ON_ENGINES: '1' },
        },
      },
    ],
  },
});
