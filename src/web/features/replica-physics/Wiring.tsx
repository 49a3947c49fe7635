import { Box, Button, Flex, IconButton, NativeSelect, Text } from '@chakra-ui/react';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { MACHINE_LIMITS } from '../../../model/machineFile/limits';
import {
  circuitsOf,
  joinCircuit,
  moveCircuit,
  separateCoils,
  type Circuit,
} from '../../../model/replicaMachine';
import { listed } from '../../../model/replicaMachine/shapes';
import { Section, type Editing } from './fields';

const SMALL = { size: '2xs', variant: 'ghost', colorPalette: 'gray' } as const;

/** The circuits in the order of their signals, to reorder, join and part. */
export function Wiring({ drawing, onChange }: Editing): ReactElement {
  const circuits = circuitsOf(drawing).slice(0, MACHINE_LIMITS.circuits);
  const mover = ({ name }: Circuit, from: number, to: number): ReactElement => {
    const isAtEnd = to < 0 || to >= circuits.length;
    return (
      // Disabling it would drop the keyboard's focus as its row reaches the end.
      <IconButton
        {...SMALL}
        aria-label={`Move ${name} ${to < from ? 'up' : 'down'}`}
        aria-disabled={isAtEnd}
        onClick={() => isAtEnd || onChange(moveCircuit(drawing, from, to))}
      >
        {to < from ? <ArrowUp /> : <ArrowDown />}
      </IconButton>
    );
  };
  return (
    <Section title="Wiring and signal order">
      <Text fontSize="xs" color="fg.muted">
        Each circuit takes one signal, in this order. Coils in series carry the same current; keep upper and
        lower coils apart if they are to hold the plasma's height.
      </Text>
      <Box as="ol" maxH="60" overflowY="auto" borderWidth="1px" rounded="md" divideY="1px" fontSize="xs">
        {circuits.map((circuit, i) => (
          <Flex as="li" key={circuit.name} align="center" gap="1" px="2" py="1">
            <Text w="5" flexShrink="0" color="fg.muted">
              {i}
            </Text>
            <Box flex="1" minW="0">
              <Text truncate>{circuit.name}</Text>
              {circuit.coils.length > 1 && (
                <Text truncate color="fg.muted">
                  {listed(circuit.coils.map(({ name }) => name))}
                </Text>
              )}
            </Box>
            {circuit.coils.length > 1 && (
              <Button
                {...SMALL}
                aria-label={`Separate ${circuit.name}`}
                onClick={() => onChange(separateCoils(drawing, circuit.coils))}
              >
                Separate
              </Button>
            )}
            <NativeSelect.Root size="xs" w={{ base: '24', sm: '28' }} flexShrink="0">
              <NativeSelect.Field
                aria-label={`Put ${circuit.name} in series with`}
                h="6"
                textOverflow="ellipsis"
                value=""
                onChange={({ target }) =>
                  onChange(joinCircuit(drawing, circuit.coils, circuits[Number(target.value)]))
                }
              >
                <option value="" disabled>
                  In series…
                </option>
                {circuits.map(
                  ({ name }, other) =>
                    other !== i && (
                      <option key={name} value={other}>
                        {name}
                      </option>
                    ),
                )}
              </NativeSelect.Field>
              <NativeSelect.Indicator />
            </NativeSelect.Root>
            {mover(circuit, i, i - 1)}
            {mover(circuit, i, i + 1)}
          </Flex>
        ))}
      </Box>
    </Section>
  );
}
