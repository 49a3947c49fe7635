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
import { benchGpu, hasGpu } from './gpu';
import { benchIsolines } from './isolines';
import { benchLargeFile } from './largeFile';
import { benchMaps } from './maps';
import { benchPage, renewOurFigures } from './plots';
import { benchPolygonChecks } from './polygons';
import { profileStep } from './profile';
import { benchPython } from './python';
import { benchScaling } from './scaling';
import { benchScans } from './scans';
import { benchScenarios } from './scenarios';
import { benchShots } from './shots';
import { benchSolver } from './solver';
import { benchStepping } from './stepping';
import { benchTimeSteps } from './timeSteps';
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

const MACHINE = `${cpus()[0].model.trim()}, ${cpus().length} cores`;

const BENCHMARKS: Record<string, () => Promise<string | null>> = {
  solver: async () => ratios(await benchSolver()),
  'time-steps': benchTimeSteps,
  scaling: benchScaling,
  profile: profileStep,
  scenarios: benchScenarios,
  scans: benchScans,
  python: benchPython,
  shots: benchShots,
  isolines: async () => ratios(await benchIsolines()),
  polygons: async () => ratios(await benchPolygonChecks()),
  page: () => benchPage(['solver', 'scenario', 'reconstruction', 'scan', 'isolines']),
  plots: () => benchPage(['plotly', 'uplot', 'rates', 'webgpu']),
  maps: async () => benchMaps(await hasGpu()),
  gpu: () => benchGpu(MACHINE),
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

const writes = process.argv.includes('--write');

async function report(name: string, text: string | null): Promise<void> {
  console.log(`${text ?? `"${name}" cannot be measured on this machine.`}\n`);
  if (writes && text !== null) await renewBlock('docs/performance.md', name, text);
}

// The GPU's figures name their own machine, which is seldom that of the others.
const isOnlyGpu = String(names) === 'gpu';
if (!isOnlyGpu) await report('machine', `Measured on ${MACHINE}, Node ${process.versions.node}.`);
for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS))
  await report(name, await BENCHMARKS[name]());
if (writes && !isOnlyGpu) await renewOurFigures(MACHINE);
