import type { Source } from '../../../model/files/source';

/** MP2 before MP10. */
export const NATURAL_ORDER = new Intl.Collator(undefined, { numeric: true });

export const isDataset = ({ path }: Pick<Source, 'path'>): boolean => path.startsWith('/');

/** Three decimals, with an exponent where they would hide the number or be lost in it. */
function previewNumber(value: number | null): string {
  if (value === null) return 'NaN';
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
  return isPlain ? String(Number(value.toFixed(3))) : value.toExponential(3).replace(/\.?0*e\+?/, 'e');
}

export const shapeText = ({ shape }: Pick<Source, 'shape'>): string => shape.join(' × ') || 'scalar';

/** "95 × 24 · eV · 2534, 2534, 2501…" */
export function summaryOf(source: Source): string {
  if (!isDataset(source)) return '';
  const { preview, unit, dimension } = source;
  const values = preview.map(previewNumber).join(', ') + (dimension > 0 ? '…' : '');
  return [shapeText(source), unit, values].filter(Boolean).join(' · ');
}

/** Every word must occur in the path or the unit, in any letter case. */
export function matcherOf(search: string): (source: Source) => boolean {
  const words = search.normalize().toLowerCase().split(/\s+/);
  return ({ path, name, unit }) => {
    const text = `${path} ${name} ${unit ?? ''}`.normalize().toLowerCase();
    return words.every((word) => text.includes(word));
  };
}
