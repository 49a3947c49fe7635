// An ESLint rule for the one-way imports of docs/architecture.md. It resolves each relative path, so
// it holds however deep the importing file lies.
import { dirname, relative, resolve, sep } from 'node:path';

const SOLVING = ['model', 'solver', 'formats'];
/** With what describes graphs and routes. */
const SCHEMAS = [...SOLVING, 'graphs', 'contracts'];
const SERVER = ['store', 'api', 'runner'];

/** @type {Record<string, string[]>} What each part may import besides itself. */
const MAY_IMPORT = {
  wasm: [],
  model: [],
  twins: ['model'],
  engine: ['model', 'build'],
  solver: ['model', 'build'],
  formats: SOLVING,
  design: [...SOLVING, 'engine'],
  library: [...SOLVING, 'design', 'engine', 'twins'],
  hdf5: SOLVING,
  graphs: [...SCHEMAS, 'hdf5'],
  contracts: SCHEMAS,
  render: ['model', 'graphs'],
  web: [...SCHEMAS, 'design', 'render', 'twins', 'examples'],
  store: SCHEMAS,
  api: [...SCHEMAS, 'store', 'twins'],
  runner: [...SCHEMAS, ...SERVER],
  threads: [...SCHEMAS, 'hdf5'],
  workers: [...SCHEMAS, 'design', 'engine', 'hdf5', 'render', 'threads', 'build'],
  pipe: [...SOLVING, 'library', 'runner'],
  cli: [...SCHEMAS, ...SERVER, 'hdf5', 'library', 'twins', 'examples', 'package.json'],
};
/** Whoever spawns a worker may name its type. */
const SPAWNS_WORKERS = ['web', 'runner', 'cli'];
/** The one file that both the solver and its wrapper compile. */
const SHARED_CODES = 'src/solver/bridge/codes';

/** @param {string} path from the project's root @returns {string} */
function partOf(path) {
  const [top, second] = path.split('/');
  return top === 'src' ? second : top;
}

/** @param {string} path @returns {string | undefined} */
function featureOf(path) {
  return /^src\/web\/features\/([^/]+)/.exec(path)?.[1];
}

/** @param {string} from @param {string} to @param {boolean} typeOnly @returns {string | undefined} */
export function importProblem(from, to, typeOnly) {
  const source = partOf(from);
  const target = partOf(to);
  const feature = featureOf(to);
  if (feature && feature !== featureOf(from) && !/^src\/web\/features\/[^/]+(\/index)?$/.test(to)) {
    return `Import the feature "${feature}" through its index.ts.`;
  }
  if (!(source in MAY_IMPORT) || source === target || MAY_IMPORT[source].includes(target)) return undefined;
  if (source === 'wasm' && to === SHARED_CODES) return undefined;
  if (target === 'workers' && typeOnly && SPAWNS_WORKERS.includes(source)) return undefined;
  return `"${source}" may not import "${target}".`;
}

/** @type {import('eslint').Rule.RuleModule} */
export const oneWayImports = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    /** @param {string} path @returns {string} */
    const fromRoot = (path) => relative(context.cwd, path).split(sep).join('/');
    /** @param {import('eslint').Rule.Node & { source?: unknown, importKind?: string, exportKind?: string }} node */
    const check = (node) => {
      const path = /** @type {{ value?: unknown } | null | undefined} */ (node.source)?.value;
      if (typeof path !== 'string' || !path.startsWith('.')) return;
      const message = importProblem(
        fromRoot(context.filename),
        fromRoot(resolve(dirname(context.filename), path)),
        (node.importKind ?? node.exportKind) === 'type',
      );
      if (message) context.report({ node, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
