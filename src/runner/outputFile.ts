import type { SimulationChoice } from '../model/api/simulations';
import type { NewFile } from '../store/files';
import type { SimulationRow } from '../store/simulations';

/** How a simulation's output appears among the files. Its name is short, since it labels curves. */
export function describeOutput(
  run: SimulationRow,
): Pick<NewFile, 'workspace_id' | 'name' | 'source' | 'notes'> {
  const { digital_twin: twin, preset } = JSON.parse(run.choice) as SimulationChoice;
  const device = twin.name.replace(/\(.*\)|[^\p{L}\p{N}-]/gu, ' ').replace(/ +/g, ' ');
  const origin = preset ? `, based on the preset "${preset.name}"` : '';
  return {
    workspace_id: run.workspace_id,
    name: `${device.trim()} ${run.id.slice(0, 8)}.h5`.trim(),
    source: 'simulated',
    notes: {
      device_name: twin.name,
      description: `Output of simulation ${run.id}${origin}. The twin's geometry is ${twin.fidelity}.`,
      simulation_date: run.created_at.slice(0, 10),
    },
  };
}
