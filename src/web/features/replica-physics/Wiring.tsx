import { Box, Button, Flex, IconButton, Input, Text } from '@chakra-ui/react';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  circuitNameFault,
  circuitsOf,
  joinCircuit,
  moveCircuit,
  renameCircuit,
  separateCoils,
  type Circuit,
} from '../../../design/replica';
import { listed } from '../../../model/text/listed';
import { MACHINE_LIMITS } from '../../../formats/machine/limits';
import { Select } from '../../ui/Select';
import { useTypedText } from '../../ui/useTypedText';
import { Section, type Editing } from './fields';

const SMALL = { size: '2xs', variant: 'ghost', colorPalette: 'gray' } as const;

function CircuitName({
  drawing,
  onChange,
  circuit,
  label,
}: Editing & { circuit: Circuit; label: string }): ReactElement {
  const { input, complaint } = useTypedText({
    label,
    shown: circuit.name,
    waits: true,
    commit: (text) =>
      circuitNameFault(drawing, circuit, text.trim()) ??
      onChange(renameCircuit(drawing, circuit, text.trim())),
  });
  return (
    <Input
      aria-label={label}
      aria-invalid={complaint !== undefined}
      size="2xs"
      {...input}
      onKeyDown={(event) => {
        input.onKeyDown(event);
        // Enter ends the name. It must not store a version of the machine.
        if (event.key === 'Enter') event.preventDefault();
      }}
    />
  );
}

/** The circuits in the order of their signals, to rename, reorder, join and part. */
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
          <Flex as="li" key={circuit.coils[0].shape.id} align="center" gap="1" px="2" py="1">
            <Text w="5" flexShrink="0" color="fg.muted">
              {i}
            </Text>
            <Box flex="1" minW="0">
              <CircuitName {...{ drawing, onChange, circuit }} label={`Circuit ${i}`} />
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
            <Select
              label={`Put ${circuit.name} in series with`}
              size="xs"
              w={{ base: '24', sm: '28' }}
              flexShrink="0"
              fieldStyle={{ h: '6' }}
              placeholder="In series…"
              value={undefined}
              options={circuits.map(({ name }, other) => [other, name] as const).toSpliced(i, 1)}
              onChange={(other) => onChange(joinCircuit(drawing, circuit.coils, circuits[other]))}
            />
            {mover(circuit, i, i - 1)}
            {mover(circuit, i, i + 1)}
          </Flex>
        ))}
      </Box>
    </Section>
  );
}
