import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useAtom } from 'jotai';
import { use, useState, type ReactElement } from 'react';
import { pathKey, valueAt } from '../../../formats/nsfsim/editing/ownFields';
import type { Machine } from '../../../model/machine';
import { quantity, rounded } from '../../../model/text/digits';
import type { Disturbance } from '../../../solver/control';
import { NumberField } from '../../ui/NumberField';
import { RefusalScope } from '../../ui/refusals';
import { Select } from '../../ui/Select';
import { ownAtom } from '../input-editor';

type Kind = Disturbance['kind'];

/** Each size is shown in hundredths: per cent, and centimetres. */
const KINDS = {
  pressureDrop: { name: 'Drop of βp', unit: '%', key: 'share', least: 0.1, most: 90 },
  displacement: { name: 'Vertical displacement', unit: 'cm', key: 'height', least: -1000, most: 1000 },
} satisfies Record<Kind, object>;

function describe(disturbance: Disturbance): string {
  const { name, unit, key } = KINDS[disturbance.kind];
  return `${name}, ${rounded(100 * Number(valueAt(disturbance, key)))} ${unit} at ${quantity(disturbance.time, 's')}`;
}

interface DisturbancesProps {
  machine: Machine;
  time: number;
  onFire(): void;
}

/** A new one takes the place of the last of its kind, so that a second click changes nothing. */
export function Disturbances({ machine, time, onFire }: DisturbancesProps): ReactElement {
  const [own, setValue] = useAtom(ownAtom);
  const [kind, setKind] = useState<Kind>('pressureDrop');
  const [sizes, setSizes] = useState({ pressureDrop: 20, displacement: rounded(machine.nominal.a, 1) });
  const { isBlocking } = use(RefusalScope)!;
  const fired = Object.entries((valueAt(own, 'disturbances') ?? {}) as Record<string, Disturbance>);

  function fire(): void {
    setValue(`disturbances.${kind}`, { kind, time, [KINDS[kind].key]: rounded(sizes[kind] / 100) });
    onFire();
  }
  return (
    <Stack gap="1.5">
      <Select
        size="xs"
        label="Disturbance"
        value={kind}
        options={Object.entries(KINDS).map(([key, { name }]) => [key as Kind, name] as const)}
        onChange={setKind}
      />
      <NumberField
        key={kind}
        label="Size"
        unit={KINDS[kind].unit}
        value={sizes[kind]}
        least={KINDS[kind].least}
        most={KINDS[kind].most}
        onChange={(size) => setSizes({ ...sizes, [kind]: size })}
      />
      <Button size="xs" disabled={isBlocking} onClick={fire}>
        Fire at {quantity(time, 's')}
      </Button>
      {fired.map(([name, disturbance]) => (
        <Flex key={name} align="center" gap="2">
          <Text flex="1" fontSize="xs">
            {describe(disturbance)}
          </Text>
          <Button
            size="2xs"
            variant="ghost"
            aria-label={`Remove ${describe(disturbance)}`}
            onClick={() => setValue(`disturbances.${pathKey(name)}`, undefined)}
          >
            Remove
          </Button>
        </Flex>
      ))}
    </Stack>
  );
}
