import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import { Link, useLocation } from 'react-router-dom';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import { IN_NEW_TAB, useOutsideLinks } from '../../ui/outsideLinks';
import { Pending } from '../../ui/states';
import { Formula } from '../math';
import { imageAddress, loadText } from './manual';

function ManualLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactElement {
  const { help } = useOutsideLinks();
  if (href.startsWith('#')) return <Link to={href}>{children}</Link>;
  const [, topic, anchor = ''] = /^([\w-]+)\.md(#.*)?$/.exec(href) ?? [];
  if (topic) return <Link to={`${help}/${topic}${anchor}`}>{children}</Link>;
  // A link to another file of the repository has no target here.
  if (!/^https?:/.test(href)) return <>{children}</>;
  return (
    <a href={href} {...IN_NEW_TAB}>
      {children}
    </a>
  );
}

/** Gives each cell its column's name, which a phone shows in place of the header. */
function labelCells(table: HTMLTableElement | null): void {
  const [header, ...rows] = table?.rows ?? [];
  for (const { cells } of rows) {
    for (const cell of cells) cell.dataset.label = header.cells[cell.cellIndex].textContent;
  }
}

/** The app's page has the first-level heading, so each of the manual's goes one level down. */
const COMPONENTS: Components = {
  h1: 'h2',
  h2: 'h3',
  h3: 'h4',
  a: ManualLink,
  img: ({ src = '', alt }) => <img src={imageAddress(src)} alt={alt} />,
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <table ref={labelCells} tabIndex={0}>
      {children}
    </table>
  ),
  code: ({ className = '', children }) =>
    className.includes('language-math') ? (
      <Formula tex={String(children)} isDisplayed={className.includes('math-display')} />
    ) : (
      <code>{children}</code>
    ),
};

export function ManualPage({ topic }: { topic: string }): ReactElement {
  const text = useQuery({ queryKey: ['manual', topic], queryFn: () => loadText(topic), staleTime: Infinity });
  const { hash } = useLocation();
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const headings = Array.from(root.current?.querySelectorAll('[id]') ?? []);
    headings.find(({ id }) => `#${encodeURIComponent(id)}` === hash)?.scrollIntoView();
  }, [hash, text.data]);

  if (text.data === undefined) return <Pending query={text} subject="this page" />;
  return (
    <div key={topic} ref={root}>
      <Markdown
        skipHtml
        remarkPlugins={[remarkGfm, remarkMath]}
        rehypePlugins={[rehypeSlug]}
        components={COMPONENTS}
      >
        {text.data}
      </Markdown>
    </div>
  );
}
