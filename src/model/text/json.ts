/** The value of a JSON text, or undefined when it is not one. */
export function parseJson(text: unknown): unknown {
  if (typeof text !== 'string') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The members of a JSON text that holds an object; none for anything else. */
export function parseJsonObject(text: unknown): Record<string, unknown> {
  const value = parseJson(text);
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
}

/** A string, which is passed over, or a whole number too long to be a count. */
const LONG_WHOLE_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[:,[]-?\d{17,}(?=[,\]}])/g;

/**
 * JSON for results. JavaScript writes a density of 3e19 as a whole number, which other languages read as an integer
 * that overflows, or that turns a NumPy array into one of objects. So such numbers get a decimal point.
 */
export function resultsJson(value: object): string {
  return JSON.stringify(value).replace(LONG_WHOLE_NUMBER, (found) =>
    found[0] === '"' ? found : `${found}.0`,
  );
}

/** Indented for people to read, with each list of numbers on one line. */
export function formatJson(value: object): string {
  return JSON.stringify(value, null, 2).replace(/\[\n[\s\d,.e+-]*\]/g, (list) =>
    list.replace(/\s/g, '').replaceAll(',', ', '),
  );
}
