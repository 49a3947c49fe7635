import { Box, Button, Flex, IconButton, Text } from '@chakra-ui/react';
import { SquareDashedMousePointer } from 'lucide-react';
import { memo, useCallback, useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { circuitsOf, withCircuitSettings, type Circuit } from '../../../design/replica';
import type { Drawing } from '../../../model/replica/drawing';
import { quantity } from '../../../model/text/digits';
import { NumberField } from '../../ui/NumberField';
import { idsOf, Section, type Editing, type Selecting } from './fields';

/** Rows shown at first, and added by each click. */
const PAGE = 24;

interface RowProps {
  name: string;
  current: number;
  maxCurrent: number | undefined;
  held: boolean;
  isSelected: boolean;
  onChange(name: string, current: number): void;
  onSelect(name: string): void;
}

function Load({ name, current, limit }: { name: string; current: number; limit: number }): ReactElement {
  const load = Math.abs(current) / limit;
  const text = `${Math.round(100 * load)} % of ${quantity(limit, 'A')}`;
  return (
    <Flex align="center" gap="2" mt="0.5">
      <Box
        role="meter"
        aria-label={`Load of ${name}`}
        aria-valuenow={Math.min(100, Math.round(100 * load))}
        aria-valuetext={text}
        flex="1"
        h="1.5"
        rounded="full"
        bg="bg.emphasized"
        overflow="hidden"
      >
        <Box
          h="full"
          bg={load > 1.001 ? 'red.solid' : load > 0.9 ? 'orange.solid' : 'brand.solid'}
          style={{ width: `${100 * Math.min(1, load)}%` }}
        />
      </Box>
      <Text w="8.625rem" fontSize="2xs" color={load > 1.001 ? 'fg.error' : 'fg.muted'}>
        {text}
      </Text>
    </Flex>
  );
}

const Row = memo(function Row({
  name,
  current,
  maxCurrent,
  held,
  isSelected,
  onChange,
  onSelect,
}: RowProps): ReactElement {
  return (
    <Box
      mx="-1"
      px="1"
      py="0.5"
      rounded="sm"
      bg={isSelected ? 'brand.subtle' : undefined}
      overflowWrap="anywhere"
    >
      <Flex gap="0.5">
        <IconButton
          aria-label={`Select the coils of ${name}`}
          title="Select its coils"
          size="2xs"
          variant="ghost"
          colorPalette="gray"
          onClick={() => onSelect(name)}
        >
          <SquareDashedMousePointer />
        </IconButton>
        <NumberField
          label={held ? `${name} (kept)` : name}
          fullLabel={`Current of ${name}`}
          unit="A"
          value={current}
          onChange={(amperes) => onChange(name, amperes)}
        />
      </Flex>
      {maxCurrent !== undefined && <Load name={name} current={current} limit={maxCurrent} />}
    </Box>
  );
});

const circuitNamed = (drawing: Drawing, name: string): Circuit | undefined =>
  circuitsOf(drawing).find((each) => each.name === name);

/** Each circuit's current, against its limit where it has one. */
export function CoilCurrents({ selectedIds, ...editing }: Editing & Selecting): ReactElement {
  const [shown, setShown] = useState(PAGE);
  const latest = useRef(editing);
  useLayoutEffect(() => void (latest.current = editing));
  // These never change, so that an edit redraws one row.
  const setCurrent = useCallback((name: string, current: number) => {
    const { drawing, onChange } = latest.current;
    const circuit = circuitNamed(drawing, name);
    if (circuit) onChange(withCircuitSettings(drawing, [[circuit, { current }]]));
  }, []);
  const select = useCallback((name: string) => {
    const { drawing, onSelect } = latest.current;
    const circuit = circuitNamed(drawing, name);
    if (circuit) onSelect(idsOf(circuit));
  }, []);
  const circuits = circuitsOf(editing.drawing);
  const selected = new Set(selectedIds);
  const hint =
    circuits.length === 0
      ? 'Draw a coil and give it a current to see its field.'
      : circuits.every(({ maxCurrent }) => maxCurrent === undefined) &&
        'No coil has a limit. Set "Max current" in its inspector.';
  return (
    <Section title="Coil currents, in one turn">
      <Box>
        {circuits.slice(0, shown).map(({ name, current, maxCurrent, held, coils }) => (
          <Row
            key={name}
            {...{ name, current, maxCurrent, held }}
            isSelected={coils.some(({ shape }) => selected.has(shape.id))}
            onChange={setCurrent}
            onSelect={select}
          />
        ))}
      </Box>
      {circuits.length > shown && (
        <Button size="2xs" variant="outline" colorPalette="gray" onClick={() => setShown(shown + PAGE)}>
          Show more of the {circuits.length} circuits
        </Button>
      )}
      {hint && (
        <Text fontSize="xs" color="fg.muted">
          {hint}
        </Text>
      )}
    </Section>
  );
}
