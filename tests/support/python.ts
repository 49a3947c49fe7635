import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const PYTHON_HINT = 'needs Python packages: npm run notebook -- --install-only';

/** A Python that has all these modules, if there is one. */
export const findPython = (...modules: string[]) =>
  [resolve('build/jupyter/bin/python'), 'python3'].find(
    (python) =>
      spawnSync(python, [
        '-c',
        `import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ${JSON.stringify(modules)})))`,
      ]).status === 0,
  );
