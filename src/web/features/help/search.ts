import { maxBy } from 'es-toolkit';
import MiniSearch from 'minisearch';
import { titleOf } from './manual';
import type { Section } from './sections';

const MOST_HITS = 30;
const EXCERPT_BEFORE = 60;
const EXCERPT_LENGTH = 220;
const WORD = /[\p{L}\p{N}_]+/gu;
/** The words that make a question of a subject. */
const FILLERS = new Set(
  `a an and are be can could do does for from how i in is it me my of on or our should that the there this to want we
  what when where which who why will with would you your`.split(/\s+/),
);

export interface Hit extends Section {
  /** Those of the excerpt that matched, as they are written there. */
  words: string[];
}

const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** Cuts English endings, so that "renaming" finds "rename". A filler gives nothing. */
function termOf(word: string): string | null {
  const lower = word.toLowerCase();
  return FILLERS.has(lower) ? null : lower.replace(/(?<=\p{L}{3})(ing|ed|es|e|(?<!s)s)$/u, '');
}

/** A name such as `b_tor` is found whole and by its parts. */
function termsOf(word: string): string[] {
  return [...new Set([word, ...word.split('_')])].flatMap((part) => termOf(part) || []);
}

function hitIn(section: Section, terms: string[]): Hit {
  const { text } = section;
  const matches = [...text.matchAll(WORD)].filter(([word]) =>
    termsOf(word).some((term) => terms.includes(term)),
  );
  const termsFrom = ({ index }: RegExpExecArray): number =>
    new Set(
      matches
        .filter((other) => other.index >= index && other.index < index + EXCERPT_LENGTH - EXCERPT_BEFORE)
        .map(([word]) => termOf(word)),
    ).size;
  const first = maxBy(matches, termsFrom)?.index ?? 0;
  const start = first > EXCERPT_BEFORE ? text.lastIndexOf(' ', first - EXCERPT_BEFORE) + 1 : 0;
  const end = text.indexOf(' ', start + EXCERPT_LENGTH);
  return {
    ...section,
    text: (start > 0 ? '… ' : '') + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`),
    // The longest first, or "file" would be marked in "files".
    words: [...new Set(matches.map(([word]) => word))].sort((a, b) => b.length - a.length),
  };
}

/** The search gives the sections that have at least half of its words, best first, each cut to an excerpt. */
export function searchOver(sections: Section[]): (search: string) => Hit[] {
  const index = new MiniSearch({
    fields: ['heading', 'page', 'text'],
    tokenize: wordsOf,
    processTerm: termsOf,
    searchOptions: {
      processTerm: termOf,
      boost: { heading: 3 },
      // The last word may be half typed, and a long one mistyped.
      prefix: (_term, i, terms) => i === terms.length - 1,
      fuzzy: (term) => term.length > 4 && 0.2,
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id, page: titleOf(section.topic) })));
  return (search) => {
    const asked = new Set(wordsOf(search).flatMap((word) => termOf(word) ?? [])).size;
    return index
      .search(search, { filter: ({ queryTerms }) => 2 * queryTerms.length >= asked })
      .slice(0, MOST_HITS)
      .map(({ id, terms }) => hitIn(sections[id], terms));
  };
}
