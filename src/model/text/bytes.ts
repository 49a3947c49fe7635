const UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

/** A size in decimal units, to three significant digits: 1.5 MB, 20 GB. */
export function formatBytes(bytes: number): string {
  let value = Number(bytes.toPrecision(3));
  let unit = 0;
  for (; value >= 1000 && unit < UNITS.length - 1; unit++) value /= 1000;
  return `${Number(value.toPrecision(3))} ${UNITS[unit]}`;
}
