import { expect, test } from 'vitest';
import { loadText, MANUAL_TOPICS } from './manual';
import { searchOver } from './search';
import { sectionsOf } from './sections';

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

test('a search puts headings first, and shows where it matched', () => {
  const found = searchOver(sections);
  expect(
    found(' Api  KEY ')
      .map(({ anchor }) => anchor)
      .slice(0, 2),
  ).toEqual(['api-keys--roles', '']);
  expect(found('lasting')).toMatchObject([
    { text: expect.stringMatching(/^… .{60,80}lasts.{100,180} …$/), words: ['lasts'] },
  ]);
  for (const search of ['(', 'how do I', 'no key has teeth']) expect(found(search)).toEqual([]);
});

const pages = await Promise.all(MANUAL_TOPICS.map(async (topic) => sectionsOf(topic, await loadText(topic))));
const searchManual = searchOver(pages.flat());

test.each([
  ['rename workspace', 'workspaces#create-rename-or-delete-a-workspace'],
  ['renaming my workspce', 'workspaces#create-rename-or-delete-a-workspace'],
  ['How do I upload a file?', 'workspaces#upload-download-or-delete-a-file'],
  ['invite a colleague', 'workspaces#invite-a-colleague'],
  ['I forgot my password', 'workspaces#change-or-reset-your-password'],
  ['how to restore a backup', 'backup#restore'],
  ['SMTP_URL', 'server#mail'],
  ['b_tor', 'inputs#'],
])('"%s" finds its section among the first three', (search, place) => {
  const first = searchManual(search).slice(0, 3);
  expect(first.map(({ topic, anchor }) => `${topic}#${anchor}`).join()).toContain(place);
});
