import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ESLint } from 'eslint';
import ts from 'typescript';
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
  ['src/design/a.ts', "export * from '../engine/b';", 0],
  ['src/solver/a.ts', "export * from '../formats/b';", 1],
  ['src/library/a.ts', "export * from '../store/b';", 1],
])('%s with %s has %i import problems', async (filePath, code, problems) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.filter(({ ruleId }) => ruleId === 'separatrix/one-way-imports')).toHaveLength(problems);
});

test('no file imports itself by way of others, not even for a type', () => {
  const files = ['src', 'workers', 'wasm', 'bench'].flatMap((top) =>
    readdirSync(top, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
      /(?<!\.test)\.tsx?$/.test(name) ? join(top, name) : [],
    ),
  );
  const importsOf = (file: string) =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.flatMap(({ fileName }) =>
        ['.ts', '.tsx', '/index.ts'].map((ending) => join(dirname(file), fileName + ending)),
      )
      .filter((path) => files.includes(path));
  const circles: string[] = [];
  const seen = new Set<string>();
  function visit(file: string, path: string[]) {
    if (path.includes(file)) circles.push(path.slice(path.indexOf(file)).join(' → '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of importsOf(file)) visit(next, [...path, file]);
  }
  for (const file of files) visit(file, []);
  expect(importsOf('src/solver/run.ts')).toContain('src/solver/frame.ts');
  expect(circles).toEqual([]);
});
