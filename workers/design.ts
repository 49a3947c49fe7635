// Fits a plasma to a drawing and makes its presets. Each task has a worker of its own, which is ended to cancel it.
import { expose } from 'comlink';
import fieldUrl from '../build/wasm/field.wasm?url';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { commission, type Ancestor } from '../src/design/commission';
import { defaultPreset } from '../src/design/defaultPreset';
import type { Workbench } from '../src/design/designPreset';
import { fitPlasma } from '../src/design/fitPlasma';
import type { Commissioned, OnProgress, PlasmaFit } from '../src/design/goals';
import { drawingToMachine, isUntouched, machineToDrawing } from '../src/design/replica';
import { attempt, DesignError, runTrial } from '../src/design/trial';
import { Contourer, type ContourModule } from '../src/engine/contour';
import { traceFluxLines } from '../src/engine/contourFlux';
import { WasmField } from '../src/engine/field';
import { readMachine, type MachineFile } from '../src/formats/machine';
import { inputSpec } from '../src/formats/nsfsim/inputSpec';
import { isJsonObject } from '../src/formats/nsfsim/normalise';
import type { FluxLines } from '../src/model/geometry/polylines';
import type { Machine } from '../src/model/machine';
import type { Drawing } from '../src/model/replica/drawing';
import { importDrawing } from '../src/model/replica/file';
import { parseJsonText } from '../src/model/text/jsonText';
import { Solver } from '../src/solver/solver';

export type DrawnFit = PlasmaFit & { lines: FluxLines };

const [plasma, field] = [plasmaUrl, fieldUrl].map((url) => WebAssembly.compileStreaming(fetch(url)));

async function workbench(machine: Machine, onProgress?: OnProgress): Promise<Workbench> {
  return { solver: new Solver(await plasma, machine), field: new WasmField(await field), onProgress };
}

const api = {
  /** With the currents and the shape of its first preset's plasma, if it can hold one. */
  async open(file: MachineFile): Promise<Drawing> {
    const bench = await workbench(file.machine);
    const start = attempt(() => {
      const { input } = file.presets[0] ?? defaultPreset(bench, file).preset;
      return runTrial(bench.solver, inputSpec(file.machine, { ...input, steps_num: 1 }), {
        acceptsStandIns: true,
      });
    });
    return machineToDrawing(file.machine, start instanceof DesignError ? undefined : start.plasma);
  },

  /** A machine file, or a drawing that was taken for one. */
  async openFile(file: File): Promise<{ drawing: Drawing; warnings: string[] }> {
    const warnings: string[] = [];
    const json = parseJsonText(new Uint8Array(await file.arrayBuffer()), 'The file', warnings);
    if (isJsonObject(json) && json.shapes && !json.coils) return { drawing: importDrawing(json), warnings };
    const read = readMachine(json);
    return { drawing: await api.open(read), warnings: [...warnings, ...read.warnings] };
  },

  async fit(drawing: Drawing): Promise<DrawnFit> {
    const { machine, goal } = drawingToMachine(drawing);
    const fit = fitPlasma((await workbench(machine)).solver, goal);
    const contourer = new Contourer((await import('../build/wasm/contour.wasm')) as ContourModule);
    return { ...fit, lines: traceFluxLines(contourer, fit.map, machine.limiter) };
  },

  /** `onProgress` must be a Comlink proxy. */
  async commission(
    drawing: Drawing,
    ancestor: Ancestor | undefined,
    onProgress: OnProgress,
  ): Promise<Commissioned> {
    const { machine, goal } = drawingToMachine(drawing);
    return commission(await workbench(machine, onProgress), goal, isUntouched(drawing), ancestor);
  },
};

export type DesignWorker = typeof api;
expose(api);
