// Lifts DIII-D's plasma by moving the target of the built-in feedback. Run it with `npx tsx step.mts`.
const URL = 'http://127.0.0.1:8080';
const SIMULATIONS = '/workspaces/YOUR_WORKSPACE_ID/simulations';

type Suite = Record<'digital_twin' | 'simulation_type' | 'simulator' | 'preset', { id: string; key: string }>;
type Input = { steps: { signals: number[] }[] };
type Output = { ok: boolean; reason?: string; out_params: { time: number; zmaxis: number } };

async function call<Reply>(path: string, body?: object): Promise<Reply> {
  const response = await fetch(URL + path, {
    method: body ? 'POST' : 'GET',
    headers: { 'X-Api-Key': process.env.SEPARATRIX_KEY ?? '', 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return (await response.json()) as Reply;
}

const suites = await call<Suite[]>('/dicts/simulation_suites/');
const suite = suites.find(({ digital_twin }) => digital_twin.key === 'd3d2024')!;
const ids = new URLSearchParams({
  digital_twin_id: suite.digital_twin.id,
  simulation_type_id: suite.simulation_type.id,
  simulator_id: suite.simulator.id,
  preset_id: suite.preset.id,
});
const preset = await call<{ default_input: Input }>(`/dicts/simulation_suites/default_input/?${ids}`);
const { steps, ...parameters } = preset.default_input;
const { id } = await call<{ id: string }>(`${SIMULATIONS}/init/`, {
  digital_twin: 'd3d2024',
  input: { ...parameters, steps_num: 201 },
});

for (let step = 0; step <= 200; step++) {
  const body = { step, signals: steps[0].signals, z_evolution: 0.07 };
  const { output } = await call<{ output: Output }>(`${SIMULATIONS}/step/${id}/`, body);
  if (!output.ok) throw new Error(output.reason);
  const { time, zmaxis } = output.out_params;
  if (step % 50 === 0) console.log(`${(time * 1e3).toFixed(0)} ms  Z ${(zmaxis * 100).toFixed(1)} cm`);
}
