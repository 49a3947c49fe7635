#!/usr/bin/env node
import { existsSync } from 'node:fs';

const entry = new URL('../dist/node/cli.js', import.meta.url);
if (existsSync(entry)) {
  await import(entry.href);
} else {
  console.error('Separatrix is not built yet. Run "npm run build" first.');
  process.exitCode = 1;
}
