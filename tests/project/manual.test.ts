import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OUTLINES, PROFILES, SCALARS, signalName } from '../../src/solver/quantities';
import { MANUAL_TOPICS } from '../../src/web/features/help/manual';

const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
const prose = (path: string) => readFileSync(path, 'utf8').replace(/^```[^]*?^```/gm, '');
const anchors = (path: string) =>
  [...prose(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('Help and the README list every page of the manual, and no other', () => {
  expect(MANUAL_TOPICS.map((topic) => `${topic}.md`).sort()).toEqual([...pages].sort());
  expect(pages.filter((page) => !prose('README.md').includes(`](docs/${page})`))).toEqual([]);
});

test("the output file's page describes every quantity", () => {
  const page = prose('docs/output-file.md');
  const names = Object.values({ ...SCALARS, ...PROFILES, ...OUTLINES }).map(signalName);
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual(['TIME']);
});

test.for(['README.md', ...pages.map((page) => `docs/${page}`)])('every link in %s has its target', (path) => {
  const broken = [...prose(path).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, file, anchor]) => {
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
