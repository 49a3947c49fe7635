// A process that is killed cannot clear its folder, so the next one to work beside it does.
import { mkdtemp, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { diedOnThisMachine, THIS_PROCESS } from '../holders';
import { HOUR, MINUTE } from '../time';

const PART_NAME = /\.part-[A-Za-z\d]{6}$/;
const HOLDER_FILE = 'holder';
/** A folder with anything else in it is somebody else's. */
const OWN_ENTRY = /^(holder|separatrix\.sqlite(-\w+)?|files|incoming|backup\.json)$/;
/** Its holder touches a folder every minute. A death elsewhere, or before a reboot, shows only by this silence. */
const LEASE_MS = HOUR;

async function isAbandoned(folder: string): Promise<boolean> {
  const entries = await readdir(folder);
  if (!entries.every((name) => OWN_ENTRY.test(name))) return false;
  if (Date.now() - (await stat(folder)).mtimeMs > LEASE_MS) return true;
  return (
    entries.includes(HOLDER_FILE) && diedOnThisMachine(await readFile(join(folder, HOLDER_FILE), 'utf8'))
  );
}

async function removeAbandoned(parent: string): Promise<void> {
  for (const name of (await readdir(parent)).filter((name) => PART_NAME.test(name))) {
    const folder = join(parent, name);
    // It may be another user's, or have been finished this moment.
    if (await isAbandoned(folder).catch(() => false)) await rm(folder, { recursive: true, force: true });
  }
}

/** Lends `work` a new folder, `stem.part-…`, and removes it afterwards unless `work` gives it a lasting name. */
export async function withPartFolder<Result>(
  stem: string,
  work: (folder: string, finishAs: (name: string) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  await removeAbandoned(dirname(stem));
  const folder = await mkdtemp(`${stem}.part-`);
  const renewal = setInterval(() => utimes(folder, new Date(), new Date()).catch(() => {}), MINUTE);
  try {
    await writeFile(join(folder, HOLDER_FILE), THIS_PROCESS);
    return await work(folder, async (name) => {
      await rename(folder, name);
      await rm(join(name, HOLDER_FILE));
    });
  } finally {
    clearInterval(renewal);
    await rm(folder, { recursive: true, force: true });
  }
}
