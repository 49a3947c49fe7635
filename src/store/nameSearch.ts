// Finding a workspace's files or simulations by a part of their `search_name`.
import { sql, type SelectQueryBuilder } from 'kysely';
import { idsOnPage, type Page } from './lists';
import type { Tables } from './tables';

/** Most searches find fewer than this, and then one pass over the names gives both the page and the count. */
const FEW_MATCHES = 200;

type Ids = SelectQueryBuilder<Tables, 'files' | 'simulations', { id: string }>;

/** The engines fold letter case differently, so it is done here. */
export function searchForm(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** `all` selects ids. Those on the page come newest first, as a list or as a query. */
export async function searchNames<Query>(
  all: Query,
  text: string,
  page: Page,
): Promise<{ count: number; ids: Query | string[] }> {
  const pattern = `%${searchForm(text).replace(/[%_!]/g, '!$&')}%`;
  const matches = (all as Ids).where(sql<boolean>`search_name like ${pattern} escape '!'`);
  const first = await matches
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(FEW_MATCHES)
    .execute();
  if (first.length < FEW_MATCHES) {
    const end = page.page * page.page_size;
    return { count: first.length, ids: first.slice(end - page.page_size, end).map(({ id }) => id) };
  }
  const counted = matches.clearSelect().select(({ fn }) => fn.countAll<number>().as('count'));
  const { count } = await counted.executeTakeFirstOrThrow();
  return { count, ids: idsOnPage(matches as Query, count, page) };
}
