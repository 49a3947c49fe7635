// QLKNN against its authors' test vectors, and in a burning plasma.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluateNetwork } from '../../src/solver/fixedTransport';
import { Scalar } from '../../src/solver/frame';
import { provideWeights, QLKNN_FILE } from '../../src/solver/qlknn';
import { SHARED } from '../settings';
import { plasmaModule } from '../solvers';
import type { Findings } from './check';
import { discharge, withPlasma } from './confinement';

const FOLDER = join(SHARED, 'models/qlknn');

interface Extract {
  target_stddev: number[];
  tests: { inputs: number[]; targets: number[] }[];
}

export async function network(): Promise<Findings> {
  if (!existsSync(FOLDER))
    return {
      checks: [],
      skipped: "needs QLKNN's weights and test vectors: set SHARED_DIR to the folder that holds them",
    };
  provideWeights(readFileSync(join(FOLDER, QLKNN_FILE.name)));
  const { tests, target_stddev: spread }: Extract = JSON.parse(
    readFileSync(join(FOLDER, 'qlknn_7_11.json'), 'utf8'),
  );
  const ours = evaluateNetwork(
    plasmaModule,
    tests.map(({ inputs }) => inputs),
  );
  const errors = tests
    .flatMap(({ targets }) => targets)
    .map((target, k) => Math.abs(ours[k] - target) / spread[k % spread.length]);

  const { frames, end, run } = await discharge('iter', 'burning-plasma', (spec) =>
    withPlasma(spec, { transport: { kind: 'qlknn' } }),
  );
  // An oscillation shows as a zigzag from step to step, in any profile's value.
  const { offset, length } = run.layout.ionTemperature;
  const zigzags = frames
    .slice(100, -1)
    .flatMap((frame, k) =>
      Array.from({ length }, (_, i) =>
        Math.abs((frames[99 + k][offset + i] + frames[101 + k][offset + i]) / (2 * frame[offset + i]) - 1),
      ),
    );
  return {
    checks: [
      {
        name: `Largest error on ${tests.length} test vectors, over the output's spread`,
        value: Math.max(...errors),
        unit: '',
        atMost: 1e-4,
      },
      {
        name: 'ITER for 100 s: largest zigzag of Ti from step to step, after 20 s',
        value: 100 * Math.max(...zigzags),
        unit: '%',
        atMost: 0.1,
        detail: `it ends at Q = ${end[Scalar.fusionGain].toFixed(1)} and H98 = ${end[Scalar.h98].toFixed(2)}`,
      },
    ],
  };
}
