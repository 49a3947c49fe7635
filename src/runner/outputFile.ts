import type { SimulationChoice } from '../contracts/simulations';
import { outputFileName } from '../model/platform/runName';
import type { NewFile } from '../store/files';
import type { SimulationRow } from '../store/simulations';

/** How a simulation's output appears among the files. */
export function describeOutput(
  run: SimulationRow,
): Pick<NewFile, 'workspace_id' | 'name' | 'source' | 'notes'> {
  const { digital_twin: twin, preset } = JSON.parse(run.choice) as SimulationChoice;
  const origin = preset ? `, based on the preset "${preset.name}"` : '';
  return {
    workspace_id: run.workspace_id,
    name: outputFileName(run.name),
    source: 'simulated',
    notes: {
      device_name: twin.name,
      description: `Output of simulation ${run.id}${origin}. The twin's geometry is ${twin.fidelity}.`,
      simulation_date: run.created_at.slice(0, 10),
    },
  };
}
