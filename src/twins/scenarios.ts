// Whole discharges to start a scenario from. Each is also a preset of its twin, as `separatrix design` wrote it.

const files: Record<string, () => Promise<object>> = import.meta.glob<object>('./scenarios/*.json', {
  import: 'default',
});

export const EXAMPLE_SCENARIOS: readonly Record<'key' | 'twin' | 'name', string>[] = [
  { key: 'd3d-h-mode', twin: 'd3d2024', name: 'DIII-D: ramp-up, H-mode and ramp-down' },
  { key: 'iter-baseline', twin: 'iter', name: 'ITER: 15 MA with a burn of 300 s' },
  { key: 'sparc-reference', twin: 'sparc', name: 'SPARC: 8.7 MA double null' },
];

export const loadExampleScenario = (key: string): Promise<object> => files[`./scenarios/${key}.json`]();
