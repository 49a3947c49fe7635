import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { GEQDSK_COCOS } from '../formats/geqdsk/geqdsk';
import { DICTIONARY_VERSION } from '../formats/imas/tree';
import { inExporter } from './exporter';
import { fileError, messageOf, writeWhole } from './files';
import type { ExportOptions } from './options';

const seconds = (value: number): number => Number(value.toPrecision(10));

function checkOptions({ time, geqdsk, geqdskSeries, omas, imas, cocos }: ExportOptions): void {
  if ((geqdsk ?? geqdskSeries ?? omas ?? imas) === undefined)
    throw new Error('Say what to write: --geqdsk, --geqdsk-series, --omas or --imas.');
  if ((time === undefined) !== (geqdsk === undefined))
    throw new Error('--time and --geqdsk go together. The other formats hold every stored time.');
  if (cocos !== undefined && (geqdsk ?? geqdskSeries) === undefined)
    throw new Error('--cocos is for G-EQDSK. IMAS has COCOS 11.');
}

async function exportOne(
  path: string,
  wanted: number,
  to: string,
  cocos: number,
  script: URL,
): Promise<void> {
  const { text, time, stored } = await inExporter(script, 'export', path, (api, file) =>
    api.geqdsk(file, wanted, cocos),
  );
  await writeWhole(to, [path], text);
  if (seconds(wanted) > seconds(stored.last))
    console.error(`warning: ${wanted} s is after the last stored equilibrium. --time is in seconds.`);
  console.log(
    `Wrote ${to} (COCOS ${cocos}) at t = ${seconds(time)} s, the nearest of ` +
      `${stored.count} stored equilibria from ${seconds(stored.first)} to ${seconds(stored.last)} s.`,
  );
}

async function exportSeries(path: string, folder: string, cocos: number, script: URL): Promise<void> {
  const series = await inExporter(script, 'export', path, (api, file) => api.series(file, cocos));
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileError('write', folder, messageOf(error));
  }
  for (const [name, text] of series) await writeWhole(join(folder, name), [path], text);
  console.log(
    `Wrote ${series.length} G-EQDSK files (COCOS ${cocos}) to ${folder}. Each has its time in its title.`,
  );
}

export async function runExport(path: string, options: ExportOptions, script: URL): Promise<void> {
  checkOptions(options);
  const { time, geqdsk, geqdskSeries, cocos = GEQDSK_COCOS } = options;
  if (geqdsk !== undefined) await exportOne(path, time!, geqdsk, cocos, script);
  if (geqdskSeries !== undefined) await exportSeries(path, geqdskSeries, cocos, script);
  for (const [to, form] of [
    [options.omas, 'omas'],
    [options.imas, 'netcdf'],
  ] as const) {
    if (to === undefined) continue;
    await writeWhole(
      to,
      [path],
      await inExporter(script, 'export', path, (api, file) => api.imas(file, form)),
    );
    console.log(`Wrote ${to}, by version ${DICTIONARY_VERSION} of the IMAS dictionary.`);
  }
}
