import GithubSlugger from 'github-slugger';

const MOST_HITS = 30;
const EXCERPT_BEFORE = 60;
const EXCERPT_LENGTH = 220;

export interface Section {
  topic: string;
  heading: string;
  /** The id of its heading; empty for the beginning of a page. */
  anchor: string;
  text: string;
}

function plain(markdown: string): string {
  return markdown
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/^```.*|^\|[ |:-]+\|$|<!--.*?-->|\$\$[^]*?\$\$/gm, '')
    .replace(/`|\*\*/g, '')
    .replace(/\s*(\|\s*)+/g, ' · ')
    .replace(/\s+/g, ' ')
    .replace(/^[ ·]+|[ ·]+$/g, '');
}

/** Splits a page at its headings, and gives each the id that it has when the page is shown. */
export function sectionsOf(topic: string, markdown: string): Section[] {
  // Matching code blocks too keeps a comment in one from counting as a heading.
  const headings = [...markdown.matchAll(/^```[^]*?^```|^#+ (.*)/gm)].filter(([, title]) => title);
  const slugger = new GithubSlugger();
  return headings.map(({ 0: line, 1: title, index }, i) => {
    const heading = plain(title);
    const slug = slugger.slug(heading);
    const anchor = i === 0 ? '' : slug;
    return {
      topic,
      heading,
      anchor,
      text: plain(markdown.slice(index + line.length, headings[i + 1]?.index)),
    };
  });
}

export const wordsOf = (search: string): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);

function excerpt(text: string, words: string[]): string {
  const places = [words.join(' '), ...words].map((word) => text.toLowerCase().indexOf(word));
  const first = places.find((place) => place >= 0) ?? 0;
  const start = first > EXCERPT_BEFORE ? text.lastIndexOf(' ', first - EXCERPT_BEFORE) + 1 : 0;
  const end = text.indexOf(' ', start + EXCERPT_LENGTH);
  return (start > 0 ? '… ' : '') + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
}

/** The sections that have every word, each cut to an excerpt. Headings count most, and then the whole phrase. */
export function findSections(sections: Section[], words: string[]): Section[] {
  return sections
    .flatMap((section) => {
      const [heading, text] = [section.heading.toLowerCase(), section.text.toLowerCase()];
      if (!words.every((word) => heading.includes(word) || text.includes(word))) return [];
      const inHeading = words.filter((word) => heading.includes(word)).length;
      return [{ section, inHeading, phrases: text.split(words.join(' ')).length }];
    })
    .sort((a, b) => b.inHeading - a.inHeading || b.phrases - a.phrases)
    .slice(0, MOST_HITS)
    .map(({ section }) => ({ ...section, text: excerpt(section.text, words) }));
}
