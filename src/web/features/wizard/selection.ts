// Which twins, types, simulators and presets go together.
import { uniqBy } from 'es-toolkit';
import type { Suite, SuitePart } from '../../../contracts/simulations';

const CHOICES = ['digital_twin', 'simulation_type', 'simulator'] as const;
export type Choice = (typeof CHOICES)[number];
export type Selection = Partial<Record<Choice | 'preset', string>>;

const COMING_SOON = '[Coming Soon]';
const byName = new Intl.Collator('en', { numeric: true }).compare;

function matches(suite: Suite, selection: Selection, except?: Choice): boolean {
  return CHOICES.every(
    (choice) => choice === except || [undefined, suite[choice].id].includes(selection[choice]),
  );
}

export function isComplete(selection: Selection): boolean {
  return CHOICES.every((choice) => selection[choice] !== undefined);
}

/** The available suites of a complete selection, one for each preset, the default first. */
export function presetSuites(suites: readonly Suite[], selection: Selection): Suite[] {
  return isComplete(selection) ? suites.filter((suite) => suite.available && matches(suite, selection)) : [];
}

/** Those that go with the other choices, by name, and those that are yet to come last. */
export function optionsFor(suites: readonly Suite[], selection: Selection, choice: Choice): SuitePart[] {
  const isComing = ({ name }: SuitePart): number => Number(name.startsWith(COMING_SOON));
  const parts = suites.filter((suite) => matches(suite, selection, choice)).map((suite) => suite[choice]);
  return uniqBy(parts, ({ id }) => id).sort((a, b) => isComing(a) - isComing(b) || byName(a.name, b.name));
}

/** Applies a change, drops what does not go with it, and fills in what leaves no doubt. */
export function choose(suites: readonly Suite[], before: Selection, change: Selection): Selection {
  const selection: Selection = {};
  for (const source of [change, before]) {
    for (const choice of CHOICES) {
      const tried = { ...selection, [choice]: selection[choice] ?? source[choice] };
      if (suites.some((suite) => matches(suite, tried))) selection[choice] = tried[choice];
    }
  }
  for (const choice of CHOICES) {
    const options = optionsFor(suites, selection, choice);
    if (options.length === 1 || choice === 'simulator') selection[choice] ??= options[0]?.id;
  }
  const presets = presetSuites(suites, selection).map(({ preset }) => preset.id);
  // A preset's id means something else on another twin.
  const wanted =
    change.preset ?? (selection.digital_twin === before.digital_twin ? before.preset : undefined);
  return { ...selection, preset: presets.find((id) => id === wanted) ?? presets[0] };
}
