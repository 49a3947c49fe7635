import { posix } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';
import wasm from 'vite-plugin-wasm';
import { splitHdf5Binary } from './scripts/splitHdf5Binary.ts';

/** On a busy machine the bundler would report its timings to whoever starts the app. */
const checks = { bundlerTimings: false };

/** A bundle for Node. Most packages stay outside it; the wasm modules are inlined where imported with `?inline`. */
function nodeBundle(outDir: string, input: Record<string, string>): UserConfig {
  return {
    assetsInclude: ['**/*.wasm'],
    plugins: [splitHdf5Binary('node')],
    // Workers start much sooner without the hundreds of files of the first two, and with h5wasm's binary split off.
    ssr: { noExternal: ['zod', 'es-toolkit', 'h5wasm'] },
    experimental: {
      renderBuiltUrl: (file, { hostId }) => ({
        runtime: `new URL(${JSON.stringify(posix.relative(posix.dirname(hostId), file))}, import.meta.url)`,
      }),
    },
    build: { ssr: true, ssrEmitAssets: true, target: 'node20', outDir, rolldownOptions: { input, checks } },
  };
}

const web: UserConfig = {
  plugins: [react(), wasm()],
  // `npm run dev` sends API calls on to a server that `npm start` runs.
  server: {
    proxy: { '^/((auth|me|site|dicts|workspaces)/|openapi.json)': { target: 'http://127.0.0.1:8080' } },
  },
  worker: {
    format: 'es',
    plugins: () => [wasm(), splitHdf5Binary('browser')],
    // Split chunks import the worker's entry. WebKit then runs it a second time, and both copies answer calls.
    rolldownOptions: { checks, output: { codeSplitting: false } },
  },
  build: { outDir: 'dist/web', target: 'es2022', chunkSizeWarningLimit: 6000, rolldownOptions: { checks } },
};

/** For Node and for bundlers alike, so it imports nothing of Node's and carries its wasm inside. */
const library: UserConfig = {
  assetsInclude: ['**/*.wasm'],
  build: {
    lib: { entry: 'src/library/index.ts', formats: ['es'], fileName: 'index' },
    outDir: 'dist/library',
    target: 'es2022',
    minify: false,
    rolldownOptions: { checks },
  },
};

export default defineConfig(({ mode }): UserConfig => {
  if (mode === 'node') {
    return nodeBundle('dist/node', {
      cli: 'src/cli/main.ts',
      exporter: 'workers/exporter.ts',
      graphReader: 'workers/graphReader.ts',
      indexer: 'workers/indexer.ts',
      inspector: 'workers/inspector.ts',
      recorder: 'workers/recorder.ts',
      scanner: 'workers/scanner.ts',
      stepper: 'workers/stepper.ts',
      submissions: 'workers/submissions.ts',
    });
  }
  if (mode === 'python') {
    const entries = { pipe: 'src/pipe/main.ts', scanner: 'workers/scanner.ts' };
    // It is installed without npm, so it holds all of its packages.
    return { ...nodeBundle('python/separatrix/_solver', entries), ssr: { noExternal: true } };
  }
  if (mode === 'tools') {
    return nodeBundle('build/tools', {
      bench: 'bench/main.ts',
      case: 'bench/cases/main.ts',
      validate: 'bench/validation/main.ts',
    });
  }
  return mode === 'library' ? library : web;
});
