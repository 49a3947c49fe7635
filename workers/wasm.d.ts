/** vite-plugin-wasm turns a module's exports into these. Each wrapper in `src/engine` knows its own. */
declare module '*/contour.wasm';
declare module '*/polygon.wasm';
