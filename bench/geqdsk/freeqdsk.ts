// An exported G-EQDSK file, checked by a reader that is not ours. Paths are from the project's root.
import { execFileSync, spawnSync } from 'node:child_process';

export const FREEQDSK_HINT =
  'needs freeqdsk: micromamba create -p build/freeqdsk -c conda-forge freeqdsk, or set FREEQDSK_PYTHON';

/** A Python that has freeqdsk, if there is one. */
export function findFreeqdsk(): string | undefined {
  return [process.env.FREEQDSK_PYTHON, 'build/freeqdsk/bin/python', 'python3'].find(
    (python) => python && spawnSync(python, ['-c', 'import freeqdsk']).status === 0,
  );
}

/** The plasma current that the file states, and the one that Ampère's law finds inside its boundary [A]. */
export function ampereByFreeqdsk(python: string, geqdskPath: string): { ip: number; enclosed: number } {
  return JSON.parse(
    execFileSync(python, ['-W', 'error::UserWarning', 'bench/geqdsk/ampere.py', geqdskPath], {
      encoding: 'utf8',
    }),
  );
}
