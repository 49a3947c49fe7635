import { Stack } from '@chakra-ui/react';
import { isEmpty } from 'es-toolkit/compat';
import { omitBy } from 'es-toolkit';
import { memo, useState, type ReactElement } from 'react';
import type { Scenario } from '../../../formats/scenario';
import type { Machine } from '../../../model/machine';
import { magnitudeOf, type Limit } from '../../../model/supply';
import { FUELS } from '../../../solver/ions';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import type { Edit } from './editing/history';

interface SettingProps {
  machine: Machine;
  scenario: Scenario;
  edit: Edit;
}

const given = <Fields extends object>(fields: Fields): Fields =>
  omitBy(fields, (value) => value === undefined) as Fields;
const shown = (limit: Limit | undefined): string =>
  limit === undefined ? 'none' : [limit].flat().join(' to ');

export const PlasmaFields = memo(function PlasmaFields({
  machine: { nominal },
  scenario,
  edit,
}: SettingProps): ReactElement {
  const set = (change: Partial<Scenario>): void =>
    edit((present) => given({ ...present, ...change }), Object.keys(change)[0]);
  return (
    <Stack gap="1.5">
      <NumberField
        label="Toroidal field"
        unit="T"
        help={`In vacuum, at R = ${scenario.center ?? nominal.r0} m.`}
        value={scenario.b_tor ?? nominal.b_tor}
        least={-50}
        most={50}
        check={(value) => (Math.abs(value) < 1e-3 ? 'Enter a field other than 0.' : undefined)}
        onChange={(b_tor) => set({ b_tor })}
      />
      <NumberField
        label="Effective charge"
        value={scenario.zeff}
        least={1}
        most={6}
        onChange={(zeff) => set({ zeff })}
      />
      <NumberField
        label="Economy"
        help="More gives smaller currents in the coils, and less a closer shape."
        value={scenario.economy ?? 1}
        least={0.01}
        most={100}
        onChange={(economy) => set({ economy })}
      />
      <Select
        label="Fuel"
        size="xs"
        value={scenario.fuel}
        options={FUELS.map((fuel) => [fuel, `Fuel: ${fuel}`] as const)}
        onChange={(fuel) => set({ fuel })}
      />
    </Stack>
  );
});

export function CoilFields({ machine: { coils }, scenario, edit }: SettingProps): ReactElement {
  const [name, choose] = useState(coils[0].name);
  const { supply } = coils.find((coil) => coil.name === name)!;
  const of = <Value,>(byCoil: Record<string, Value> = {}): Value | undefined =>
    Object.hasOwn(byCoil, name) ? byCoil[name] : undefined;
  const limits = of(scenario.limits) ?? {};
  const limit = (key: 'current' | 'voltage', label: string, unit: string): ReactElement => {
    const own = given({ ...limits, [key]: undefined });
    const set = (value?: number): void =>
      edit(
        (present) => ({
          ...present,
          limits: given({
            ...present.limits,
            [name]: value === undefined && isEmpty(own) ? undefined! : given({ ...own, [key]: value }),
          }),
        }),
        `${name} ${key}`,
      );
    const help = `A magnitude. It is now ${shown(limits[key] ?? supply?.[key])}; left empty, it is the twin's.`;
    return (
      <NumberField
        {...{ label, unit, help }}
        value={magnitudeOf(limits[key])}
        placeholder={shown(supply?.[key])}
        least={1e-3}
        most={1e9}
        onChange={set}
        onClear={() => set()}
      />
    );
  };
  const fixed = (key: 'locked' | 'first_currents', label: string): ReactElement => {
    const set = (value?: number): void =>
      edit((present) => ({ ...present, [key]: given({ ...present[key], [name]: value }) }), `${name} ${key}`);
    return (
      <NumberField
        label={label}
        unit="A"
        help="In one turn."
        value={of(scenario[key])}
        placeholder="free"
        least={-1e9}
        most={1e9}
        onChange={set}
        onClear={() => set()}
      />
    );
  };
  return (
    <Stack gap="1.5">
      <Select
        label="Coil"
        size="xs"
        value={name}
        options={coils.map((coil) => [coil.name, coil.name] as const)}
        onChange={choose}
      />
      <Stack key={name} gap="1.5">
        {limit('current', 'Limit of current', 'A')}
        {limit('voltage', 'Limit of voltage', 'V')}
        {fixed('first_currents', 'First current')}
        {fixed('locked', 'Locked at')}
      </Stack>
    </Stack>
  );
}
