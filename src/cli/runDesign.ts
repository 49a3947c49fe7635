import { omit } from 'es-toolkit';
import { usesNetwork } from '../formats/nsfsim/runRequest';
import { checkScenarioSize, readScenario, type Scenario } from '../formats/scenario';
import { readWeights } from '../formats/weightsFile';
import type { Design } from '../library';
import type { ChosenMachine } from '../library/machines';
import {
  reportOnDesign,
  starterFor,
  TARGET_NAMES,
  TOLERANCES,
  withScenarioSettings,
  type Target,
} from '../library/scenarios';
import { quantity } from '../model/text/digits';
import { formatJson } from '../model/text/json';
import { provideWeights } from '../solver/qlknn';
import { chooseMachine } from './chooseMachine';
import { messageOf, readJsonFile, writeWhole } from './files';
import type { DesignOptions } from './options';
import { ProgressBar } from './progress';

const jsonText = (content: object): string => `${formatJson(content)}\n`;

function printDesign({ keyframes, warnings, reason }: Design, written: string | undefined): void {
  const targets = (Object.keys(TOLERANCES) as Target[]).filter((target) =>
    keyframes.some((errors) => errors[target] !== null),
  );
  const line = (first: string, cells: string[], last = ''): void =>
    console.log([first.padEnd(9), ...cells.map((cell) => cell.padStart(13)), last].join(' ').trimEnd());
  const percent = (share: number | null): string => (share === null ? '–' : `${(100 * share).toFixed(1)} %`);
  if (keyframes.length > 0) {
    line(
      'time',
      targets.map((target) => TARGET_NAMES[target]),
    );
    for (const errors of keyframes)
      line(
        quantity(errors.time, 's'),
        targets.map((target) => percent(errors[target])),
        errors.met ? '' : 'missed',
      );
    line(
      'allowed',
      targets.map((target) => percent(TOLERANCES[target])),
    );
  }
  for (const warning of warnings) console.error(`warning: ${warning}`);
  if (reason !== null) console.error(`error: ${reason}`);
  else console.log('The scenario is met.');
  if (written)
    console.log(`Wrote ${written}${reason === null ? '' : ', which goes as far as the designer got'}.`);
}

async function writeStarter(path: string | undefined, options: DesignOptions): Promise<void> {
  if (path !== undefined) throw new Error('Give a scenario or --starter, not both.');
  const chosen = await chooseMachine(options);
  const [scenario] = withScenarioSettings(await starterFor(chosen), chosen, options.set);
  if (options.output === undefined) return console.log(formatJson(scenario));
  await writeWhole(options.output, [options.machine], jsonText(scenario));
  console.log(`Wrote ${options.output}.`);
}

export async function runDesign(path: string | undefined, options: DesignOptions): Promise<void> {
  if (options.starter) return writeStarter(path, options);
  async function prepare(): Promise<[Scenario, ChosenMachine]> {
    if (path === undefined) throw new Error('Name a scenario, or make a first one with --starter.');
    const warnings: string[] = [];
    const scenario = readScenario(await readJsonFile(path, warnings, checkScenarioSize));
    const chosen = await chooseMachine({
      twin: options.machine === undefined ? scenario.twin : undefined,
      ...options,
    });
    chosen.warnings.unshift(...warnings);
    const prepared = withScenarioSettings(scenario, chosen, options.set);
    if (usesNetwork(prepared[0].parameters ?? {})) provideWeights(readWeights(options.qlknn));
    return prepared;
  }
  const bar = new ProgressBar(100, process.stderr, undefined, 'parts');
  let result = await reportOnDesign(prepare, { onProgress: (share) => bar.update(Math.round(100 * share)) });
  bar.clear();
  let written = result.input ? options.output : undefined;
  try {
    if (written !== undefined)
      await writeWhole(written, [path, options.machine, options.qlknn], jsonText(result.input!));
  } catch (error) {
    [result, written] = [{ ...result, status: 'failed', reason: messageOf(error) }, undefined];
  }
  if (options.json) console.log(JSON.stringify(omit(result, ['input', 'pulse'])));
  else printDesign(result, written);
  if (result.status === 'failed') process.exitCode = 1;
}
