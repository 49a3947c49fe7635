import { Button, Checkbox, Flex, List, Spinner, Stack } from '@chakra-ui/react';
import { useAtom, useAtomValue } from 'jotai';
import { Crosshair, Play } from 'lucide-react';
import { use, useState, type ReactElement } from 'react';
import { limiterShape, notesOn, outlineOf, shapeFilling } from '../../../design/replica';
import type { Problem } from '../../../model/replica/rules';
import { Hint } from '../../ui/Hint';
import { RefusalScope } from '../../ui/refusals';
import { fitAtom, hasSamePhysics, showsFieldAtom } from './atoms';
import { CoilCurrents } from './CoilCurrents';
import { OperatingPoint, Refusal, Section, type Editing, type Selecting } from './fields';
import { FitResult } from './FitResult';
import { StoredMachines } from './StoredMachines';
import { UseDialog } from './UseDialog';
import { useFit } from './useFit';

interface PhysicsPanelProps extends Editing, Selecting {
  problems: readonly Problem[];
}

function Fit(editing: Editing): ReactElement {
  const { drawing, onChange } = editing;
  const { start, cancel, isRunning } = useFit(editing);
  const isBlocked = use(RefusalScope)?.isBlocking;
  const fitted = useAtomValue(fitAtom);
  const last = fitted?.drawing.id === drawing.id ? fitted : null;
  const isStale = last !== null && !hasSamePhysics(last.drawing, drawing);
  const limiter = limiterShape(drawing);
  const fill = (): void => {
    const plasmaShape = shapeFilling(outlineOf(limiter!.shape));
    if (plasmaShape.a > 0) onChange({ ...drawing, plasmaShape });
  };
  return (
    <>
      <Flex gap="1.5">
        <Button
          size="xs"
          flex="1"
          variant={isRunning ? 'outline' : 'solid'}
          disabled={isBlocked && !isRunning}
          onClick={isRunning ? cancel : start}
        >
          {isRunning ? <Spinner size="xs" /> : <Crosshair />} {isRunning ? 'Cancel the fit' : 'Fit plasma'}
        </Button>
        <Hint text="Replace the plasma shape by a rounded one, as large as the limiter allows">
          <Button size="xs" variant="outline" colorPalette="gray" disabled={!limiter} onClick={fill}>
            Fill the limiter
          </Button>
        </Hint>
      </Flex>
      {last?.failure && !isStale && <Refusal title="No plasma was fitted" error={last.failure} />}
      {last?.fit && <FitResult fit={last.fit} isStale={isStale} />}
    </>
  );
}

/** Runs a drawing: its plasma, its coils' currents, and the way to a simulation. */
export function PhysicsPanel({
  selectedIds,
  onSelect,
  problems,
  ...editing
}: PhysicsPanelProps): ReactElement {
  const [showsField, setShowsField] = useAtom(showsFieldAtom);
  const [isUsing, setUsing] = useState(false);
  const isBlocked = use(RefusalScope)?.isBlocking;
  const notes = notesOn(editing.drawing);
  return (
    <Stack gap="4">
      <Section title="Plasma">
        <OperatingPoint {...editing} />
        <Fit {...editing} />
        <Button size="xs" variant="outline" disabled={isBlocked} onClick={() => setUsing(true)}>
          <Play /> Use in simulations
        </Button>
      </Section>
      <Stack gap="1.5">
        <CoilCurrents {...editing} selectedIds={selectedIds} onSelect={onSelect} />
        <Checkbox.Root
          size="xs"
          checked={showsField}
          onCheckedChange={({ checked }) => setShowsField(checked === true)}
        >
          <Checkbox.HiddenInput />
          <Checkbox.Control />
          <Checkbox.Label fontWeight="normal">Show the coils' field</Checkbox.Label>
        </Checkbox.Root>
      </Stack>
      {notes.length > 0 && (
        <Section title="Assumed or ignored">
          <List.Root ps="4" gap="0.5" fontSize="xs" color="fg.muted" overflowWrap="anywhere">
            {notes.map((note) => (
              <List.Item key={note}>{note}</List.Item>
            ))}
          </List.Root>
        </Section>
      )}
      <StoredMachines />
      {isUsing && <UseDialog {...editing} problems={problems} onClose={() => setUsing(false)} />}
    </Stack>
  );
}
