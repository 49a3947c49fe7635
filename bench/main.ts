// `npm run bench` prints each benchmark as a ratio to its peer. `--write` also renews docs/performance.md,
// and names such as `solver` or `isolines` choose what to run.
import { cpus } from 'node:os';
import type { Comparison } from '../src/model/platform/benchmark';
import { benchBrowsing } from './browsing';
import { benchBuilderDrag } from './builderDrag';
import { markdownTable, ms, renewBlock } from './docs';
import { measureFirstFrame } from './firstFrame';
import { measureFirstLoad } from './firstLoad';
import { measureFortyCards } from './fortyCards';
import { benchIsolines } from './isolines';
import { benchLargeFile } from './largeFile';
import { benchMaps } from './maps';
import { benchPlots, benchWebGpu } from './plots';
import { benchPolygonChecks } from './polygons';
import { profileStep } from './profile';
import { benchScaling } from './scaling';
import { benchScenarios } from './scenarios';
import { benchShots } from './shots';
import { benchSolver } from './solver';
import { benchStepping } from './stepping';
import { measureUpload } from './upload';
import { measureWizard } from './wizard';

function ratios(timings: Comparison[]): string {
  const rows = timings.map(({ work, oursMs, peer, peerMs }) => [
    work,
    ms(oursMs),
    peer,
    ms(peerMs),
    `${Number((peerMs / oursMs).toPrecision(3))}×`,
  ]);
  return markdownTable(['Work', 'Separatrix', 'Peer', "Peer's time", 'Ratio'], rows);
}

const BENCHMARKS: Record<string, () => Promise<string>> = {
  solver: async () => ratios(await benchSolver()),
  scaling: benchScaling,
  profile: profileStep,
  scenarios: benchScenarios,
  shots: benchShots,
  isolines: async () => ratios(await benchIsolines()),
  polygons: async () => ratios(await benchPolygonChecks()),
  plots: benchPlots,
  maps: benchMaps,
  webgpu: benchWebGpu,
  loading: async () =>
    `The dashboard's first load is ${((await measureFirstLoad()) / 1e3).toFixed(0)} kB of gzipped script. ` +
    `From pressing Run on \`/try\` to the first frame takes ${ms(await measureFirstFrame())}.`,
  wizard: measureWizard,
  'large-file': benchLargeFile,
  cards: measureFortyCards,
  builder: benchBuilderDrag,
  stepping: benchStepping,
  browsing: benchBrowsing,
  async upload() {
    const { bytes, seconds, addedMemoryMB, idleRead, busyRead } = await measureUpload();
    return (
      `An upload of ${bytes / 1e9} GB took ${seconds.toFixed(0)} s and added ${addedMemoryMB.toFixed(0)} MB to the server's memory. ` +
      `Listing files meanwhile took ${ms(busyRead.medianMs)} at the median and ${ms(busyRead.p99Ms)} at the 99th percentile, ` +
      `against ${ms(idleRead.medianMs)} and ${ms(idleRead.p99Ms)} when idle.`
    );
  },
};

const names = process.argv.slice(2).filter((name) => name !== '--write');
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`Unknown benchmark "${unknown}". Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(1);
}

async function report(name: string, text: string): Promise<void> {
  console.log(`${text}\n`);
  if (process.argv.includes('--write')) await renewBlock('docs/performance.md', name, text);
}

await report(
  'machine',
  `Measured on ${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}.`,
);
for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS))
  await report(name, await BENCHMARKS[name]());
