import { expect, test } from 'vitest';
import { findSections, sectionsOf, wordsOf } from './search';

const sections = sectionsOf(
  'api',
  [
    '# The API',
    'Send an [API key](keys.md) with **each** call.',
    '## Limits',
    '```sh\n# not a heading\n```',
    '## `API` keys / roles',
    '| Role | May |\n| --- | --- |\n| viewer | read |',
    '## Limits',
    `${'Filler words. '.repeat(30)}A key lasts. ${'More filler. '.repeat(30)}`,
  ].join('\n\n'),
);

test('a page is split into plain text at its headings', () => {
  expect(sections.map(({ anchor }) => anchor)).toEqual(['', 'limits', 'api-keys--roles', 'limits-1']);
  expect(sections.slice(0, 3).map(({ text }) => text)).toEqual([
    'Send an API key with each call.',
    '# not a heading',
    'Role · May · viewer · read',
  ]);
});

test('a search needs every word, puts headings first and shows where it matched', () => {
  const found = (search: string) => findSections(sections, wordsOf(search));
  expect(found(' Api  KEY ').map(({ anchor }) => anchor)).toEqual(['api-keys--roles', '']);
  expect(found('lasts')[0].text).toMatch(/^… .{60,80}lasts.{100,180} …$/);
  expect(found('key (')).toEqual([]);
});
