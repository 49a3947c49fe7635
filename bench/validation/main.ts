// `npm run validate` checks the physics and prints the results. With `--write` it also renews the docs.
// Other arguments choose the suites whose headings hold them.
import { writeFileSync } from 'node:fs';
import { markdownTable, renewBlock } from '../docs';
import { fails, passes, type Check } from './check';
import { SUITES } from './suites';
import { svgPlot } from './svgPlot';

const write = process.argv.includes('--write');
const wanted = process.argv.slice(2).filter((word) => word !== '--write');
const suites = Object.entries(SUITES).filter(
  ([heading]) => wanted.length === 0 || wanted.some((part) => heading.includes(part)),
);
if (suites.length === 0) throw new Error(`No suite's heading holds ${wanted.join(' or ')}.`);

function row(check: Check): string[] {
  const { name, value, unit, atLeast, atMost, detail = '' } = check;
  const withUnit = (figure: number): string => `${Number(figure.toPrecision(3))} ${unit}`.trim();
  const limits = [
    atLeast !== undefined && `≥ ${withUnit(atLeast)}`,
    atMost !== undefined && `≤ ${withUnit(atMost)}`,
  ];
  return [
    name,
    withUnit(value),
    limits.filter(Boolean).join(', '),
    passes(check) ? 'pass' : fails(check) ? '**FAIL**' : '**misses**',
    passes(check) || !check.shortfall ? detail : `${detail}. ${check.shortfall}`,
  ];
}

const all: Check[] = [];
let skips = 0;
for (const [heading, run] of suites) {
  const { checks, plots = [], skipped } = await run();
  const table = markdownTable(['Check', 'Measured', 'Limit', '', 'Note'], checks.map(row));
  console.log(`\n## ${heading}\n\n${skipped ? `Skipped: ${skipped}` : table}`);
  all.push(...checks);
  if (skipped) skips++;
  if (!write || skipped) continue;
  for (const plot of plots) writeFileSync(`docs/images/${plot.key}.svg`, svgPlot(plot));
  const images = plots.map(({ title, key }) => `![${title}](images/${key}.svg)`).join('\n');
  await renewBlock('docs/validation.md', heading, `${table}\n\n${images}`);
}
const [passed, failed] = [passes, fails].map((verdict) => all.filter(verdict).length);
console.log(
  `\n${passed} passed, ${all.length - passed - failed} known to miss, ${failed} failed, ${skips} skipped`,
);
process.exitCode = failed > 0 ? 1 : 0;
