import type { Column } from './elementTypes';
import { nameOf, parentOf } from './resolvePath';
import type { Attributes } from './storage';
import type { StoredDataset } from './storedDataset';

function unitTexts(attributes: Attributes, prefix: string): string[] {
  for (const suffix of ['units', 'unit']) {
    const wanted = (prefix + suffix).toLowerCase();
    for (const name of attributes.names.filter((name) => name.toLowerCase() === wanted)) {
      const texts = attributes.values(name).map((value) => String(value).trim());
      if (texts.some(Boolean)) return texts;
    }
  }
  return [];
}

/** The unit that attributes state. Several different ones belong to the columns in turn, or to nothing. */
export function statedUnit(
  { storage, path, attributes, columns }: StoredDataset,
  column: Column,
): string | null {
  const index = columns.indexOf(column);
  const name = nameOf(path);
  const places: (() => string[])[] = [
    () => (column.name ? unitTexts(attributes, `${column.name}_`) : []),
    () => (column.name ? unitTexts(attributes, `FIELD_${index}_`) : []),
    () => unitTexts(attributes, ''),
    () => unitTexts(attributes, `${name}_`),
    () => unitTexts(storage.attributes(parentOf(path)), `${name}_`),
  ];
  for (const place of places) {
    const found = place();
    if (found.length === 0) continue;
    const texts = column.name && found.length === 1 ? found[0].split(/\s*[,;]\s*/) : found;
    if (new Set(texts).size === 1) return texts[0] || null;
    return (texts.length === columns.length && texts[index]) || null;
  }
  return null;
}
