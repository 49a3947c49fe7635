// The forms for the loops, supplies and sensors.
import { Stack, Text } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { useState, type ReactElement } from 'react';
import {
  loopFields,
  SENSED,
  sensorFields,
  SUPPLY_LIMITS_FIELD,
  supplyFields,
} from '../../../formats/nsfsim/editing/controlFields';
import { pathKey, valueAt, type OwnField } from '../../../formats/nsfsim/editing/ownFields';
import { HEATER_KEYS } from '../../../formats/nsfsim/input';
import { isJsonObject } from '../../../formats/nsfsim/normalise';
import type { Machine } from '../../../model/machine';
import { EVERY_COIL } from '../../../solver/control';
import { Select } from '../../ui/Select';
import { stepsAtom } from './atoms';
import { ownAtom, OwnFieldRow } from './OwnFieldRow';

const COLUMN = { gap: '1', maxW: '26rem' } as const;
const KINDS = {
  heaters: ['heating', 'beam', 'electronCyclotron'],
  fuellers: ['fuelling', 'gasPuff', 'pellets'],
};

const rows = (fields: OwnField[], owner?: string): ReactElement[] =>
  fields.map((field) => <OwnFieldRow key={`${field.path} ${field.under}`} {...{ field, owner }} />);

export function LoopFields(): ReactElement {
  const [own, steps] = [useAtomValue(ownAtom), useAtomValue(stepsAtom) ?? []];
  const sources = valueAt(own, 'sources');
  const named = (kinds: string[]): string[] =>
    Object.entries(isJsonObject(sources) ? sources : {}).flatMap(([name, source]) =>
      kinds.includes(String(valueAt(source, 'kind'))) ? name : [],
    );
  const heaters = HEATER_KEYS.filter((key) => steps.slice(0, 100).some((step) => step[key]));
  const ownControllers = Object.keys(Object(valueAt(own, 'controllers.own')));
  return (
    <Stack {...COLUMN}>
      {rows(loopFields([...named(KINDS.heaters), ...heaters], named(KINDS.fuellers)))}
      {rows(
        ownControllers.map((name) => ({
          path: `controllers.own.${pathKey(name)}`,
          label: `Your controller ${name}`,
          help: 'Edit it as JSON.',
        })),
      )}
    </Stack>
  );
}

/** Those that the input has changed are marked. */
function useMarks(part: string): (key: string, name: string) => readonly [string, string] {
  const own = useAtomValue(ownAtom);
  return (key, name) => [key, valueAt(own, `${part}.${pathKey(key)}`) ? `${name} (changed)` : name];
}

export function SupplyFields({ machine: { coils } }: { machine: Machine }): ReactElement {
  const [chosen, choose] = useState(EVERY_COIL);
  const option = useMarks('supplies');
  const coil = coils.find(({ name }) => name === chosen);
  const isEstimate = (coil ? [coil] : coils).some(({ supply }) => supply?.basis === 'estimated');
  return (
    <Stack {...COLUMN}>
      {rows([SUPPLY_LIMITS_FIELD])}
      <Select
        size="xs"
        label="Supply"
        value={coil?.name ?? EVERY_COIL}
        options={[option(EVERY_COIL, 'Every coil'), ...coils.map(({ name }) => option(name, name))]}
        onChange={choose}
      />
      {rows(supplyFields(coil?.name ?? EVERY_COIL, coil?.supply), coil?.name ?? 'every coil')}
      {isEstimate && (
        <Text fontSize="xs" color="fg.muted">
          This twin&apos;s own limits are estimates.
        </Text>
      )}
    </Stack>
  );
}

export function SensorFields(): ReactElement {
  const [output, choose] = useState('zmaxis');
  const option = useMarks('sensors');
  return (
    <Stack {...COLUMN}>
      <Select
        size="xs"
        label="Sensor"
        value={output}
        options={Object.entries(SENSED).map(([key, [name]]) => option(key, name))}
        onChange={choose}
      />
      {rows(sensorFields(output), 'the sensor')}
      {rows([{ path: 'seed', label: 'Seed', fallback: 0, help: 'Another whole number gives other noise.' }])}
    </Stack>
  );
}
