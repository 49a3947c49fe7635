declare module '*/polygon.wasm';
