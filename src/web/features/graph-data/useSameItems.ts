import { useState } from 'react';

/** The list of an earlier render, for as long as the identifying parts of its items are the same. */
export function useSameItems<Item>(items: Item[], partsOf: (item: Item) => unknown[]): Item[] {
  const [kept, keep] = useState(items);
  const [before, now] = [kept.flatMap(partsOf), items.flatMap(partsOf)];
  if (before.length === now.length && before.every((part, i) => Object.is(part, now[i]))) return kept;
  keep(items);
  return items;
}
