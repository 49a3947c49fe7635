import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['src/model/a.ts', "export * from '../engine/b';", 1],
  ['src/model/deep/er/a.ts', "await import('../../../web/b');", 1],
  ['src/api/a.ts', "export * from '../engine/b';", 1],
  ['src/web/a.ts', "export { B } from '../../workers/b';", 1],
  ['src/web/a.ts', "export type { B } from '../../workers/b';", 0],
  ['src/web/features/x/a.ts', "export * from '../y/inside';", 1],
  ['src/web/features/x/a.ts', "export * from '../y';", 0],
  ['src/jobs/a.ts', "export * from '../engine/b';", 0],
])('%s with %s has %i import problems', async (filePath, code, problems) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.filter(({ ruleId }) => ruleId === 'separatrix/one-way-imports')).toHaveLength(problems);
});
