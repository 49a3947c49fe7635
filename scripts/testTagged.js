// Runs the tests of one tag: `node scripts/testTagged.js long`. Only files that mention it are loaded, since one whose
// tests are all left out would still start its servers, and never get to the hooks that stop them.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @type {Record<string, string>} */
const MENTIONS = { long: "'long'", 'stand-in': 'testWithStandIn(' };

const [tag, ...options] = process.argv.slice(2);
if (!MENTIONS[tag]) throw new Error(`Choose a tag: ${Object.keys(MENTIONS).join(' or ')}.`);

const files = ['src', 'workers', 'bench', 'tests']
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  )
  .filter((path) => /\.test\.tsx?$/.test(path) && readFileSync(path, 'utf8').includes(MENTIONS[tag]));

const args = ['node_modules/vitest/vitest.mjs', 'run', `--tagsFilter=${tag}`, ...options, ...files];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
