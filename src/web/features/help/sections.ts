import GithubSlugger from 'github-slugger';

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
