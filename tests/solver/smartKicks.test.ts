import { expect, test } from 'vitest';
import { runInput } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { seededRandom } from '../../src/model/random';
import { describeWithShared, readSharedJson } from '../support/shared';

describeWithShared("SMART's example controller", () => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
    'kicks every signal by up to a twentieth each step, and the run survives (seed %i)',
    async (seed) => {
      const random = seededRandom(seed);
      let signals: number[] = readSharedJson('files/api-inputs/smart/step.json').signals;
      const steps = Array.from({ length: 10 }, (_, step) => {
        signals = signals.map((signal) => signal * (1 + 0.05 * random()));
        return { step, signals };
      });
      const run = runInput(await solverFor('smart2024'), {
        ...readSharedJson('files/api-inputs/smart/init.json'),
        steps,
      });
      expect(run.failure).toBeUndefined();
      expect(run.warnings.join(' ')).toMatch(/too hollow[^]*z_control_coils cannot/);
    },
  );
});
