import { parse } from 'node:path';
import { omit } from 'es-toolkit';
import { readGeqdsk } from '../formats/geqdsk/read';
import { readMachine } from '../formats/machine';
import { importOn } from '../library/shots';
import { quantity } from '../model/text/digits';
import { formatJson } from '../model/text/json';
import { chooseMachine } from './chooseMachine';
import { inExporter } from './exporter';
import { writeWhole } from './files';
import { geqdskText } from './geqdskFile';
import type { ImportOptions } from './options';

/** It is written even if it breaks a machine's rules, so that it can be mended. */
export async function importMachine(
  path: string,
  { output }: ImportOptions,
  workerScript: URL,
): Promise<void> {
  const document = await inExporter(workerScript, 'import', path, (api, file) =>
    api.machine(file, parse(path).name),
  );
  await writeWhole(output, [path], `${formatJson(document)}\n`);
  console.log(`${document.notes}\nWrote ${output}.`);
  for (const warning of readMachine(document).warnings) console.error(`warning: ${warning}`);
}

export async function runImport(path: string, options: ImportOptions, workerScript: URL): Promise<void> {
  const chosen = await chooseMachine(options);
  const own = geqdskText(path);
  const { text, time } =
    own === undefined
      ? await inExporter(workerScript, 'import', path, (api, file) =>
          api.equilibrium(file, options.time ?? -Infinity),
        )
      : { text: own, time: undefined };
  const { equilibrium, facts } = readGeqdsk(text, path);
  if (
    own !== undefined &&
    options.time !== undefined &&
    Math.abs(options.time - (facts.time ?? Infinity)) > 1e-3
  )
    throw new Error(
      `${path} holds one equilibrium${facts.time === null ? '' : `, at ${quantity(facts.time, 's', 6)}`}. Leave out --time.`,
    );
  const imported = await importOn(chosen, { equilibrium, duration: options.duration });
  await writeWhole(options.output, [path, options.machine], `${formatJson(imported.input)}\n`);
  const report = [
    ...(time === undefined ? facts.notes : [`The equilibrium at ${quantity(time, 's', 6)} is taken.`]),
    ...imported.report,
  ];
  if (options.json) return console.log(JSON.stringify({ ...omit(imported, ['input']), report }));
  for (const warning of imported.warnings) console.error(`warning: ${warning}`);
  for (const line of [...report, `Wrote ${options.output}.`]) console.log(line);
}
