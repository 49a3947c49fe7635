/** Enough for `looksLikeGeqdsk`. */
export const HEAD_BYTES = 400;

/** A line that ends in the grid's size, and then numbers with exponents. */
export const looksLikeGeqdsk = (start: string): boolean =>
  /^[^\n\r{]*\d\s+\d+[ \t]*\r?\n?\s*[+-]?\d*\.\d+[ED][+-]?\d/i.test(start);
