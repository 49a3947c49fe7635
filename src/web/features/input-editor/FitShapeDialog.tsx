import { Box, Button, Checkbox, Flex, Heading, Spinner, Stack, Text } from '@chakra-ui/react';
import { useAtomValue, useSetAtom, useStore } from 'jotai';
import { Shapes } from 'lucide-react';
import { useId, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { EMPTY_DRAFT } from '../../../formats/nsfsim/editing/draft';
import { applyFit } from '../../../formats/nsfsim/editing/shapeEdits';
import type { DraftFit, FitProgress } from '../../../formats/nsfsim/editing/shapeSignals';
import { inForce } from '../../../formats/nsfsim/editing/steps';
import { MAX_STEPS } from '../../../formats/nsfsim/input';
import { measureShape, type ShapeParameters } from '../../../model/geometry/targetShape';
import type { Machine } from '../../../model/machine';
import type { SectionOverlay } from '../../../render/sectionDescription';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { Hint } from '../../ui/Hint';
import { Modal } from '../../ui/Modal';
import { NumberField } from '../../ui/NumberField';
import { RefusalNotice } from '../../ui/RefusalNotice';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { CrossSection, DEFAULT_LAYERS } from '../plots';
import { recordingAtom } from '../preview';
import { draftAtom, editAtom } from './atoms';
import { CoilPicker } from './pickers';
import { useSignalFit } from './useSignalFit';

export function FitShapeButton({ machine }: { machine: Machine }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Hint text="Set a shape, and the inverse solve fills in the signals">
        <Button size="2xs" variant="outline" colorPalette="gray" onClick={() => setIsOpen(true)}>
          <Shapes /> Fit coil currents to a shape
        </Button>
      </Hint>
      {isOpen && <FitShapeDialog machine={machine} onClose={() => setIsOpen(false)} />}
    </>
  );
}

function nominalShape({ nominal: { r0, a, kappa, delta } }: Machine): ShapeParameters {
  const half = { elongation: kappa, triangularity: delta, xPoint: false };
  return { r: r0, z: 0, minorRadius: a, upper: half, lower: half };
}

function Group({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack gap="1">
      <Heading as="h3" fontSize="xs" lineHeight="short">
        {title}
      </Heading>
      {children}
    </Stack>
  );
}

function Tick({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactElement {
  return (
    <Checkbox.Root
      size="sm"
      h="6"
      checked={checked}
      onCheckedChange={(change) => onChange(change.checked === true)}
    >
      <Checkbox.HiddenInput />
      <Checkbox.Control />
      <Checkbox.Label fontSize="xs" fontWeight="normal">
        {label}
      </Checkbox.Label>
    </Checkbox.Root>
  );
}

function describeFit(fit: DraftFit): string {
  if (!fit.ok) return fit.reason;
  const gap = `(blue) lies within ${(1e3 * fit.error).toFixed(1)}\u00a0mm of the target (orange)`;
  if (!fit.currents) return `The boundary ${gap}.`;
  const change = (100 * Math.abs(fit.currents[1] / fit.currents[0] - 1)).toFixed(1);
  return `At that step the run’s boundary ${gap}, and its plasma current changes by ${change}\u00a0%.`;
}

function describeProgress({ trial, step }: FitProgress, last: number): string {
  return `${trial === 0 ? 'Running the input' : `Trial ${trial}`}: step ${step} of ${last}…`;
}

function FitShapeDialog({ machine, onClose }: { machine: Machine; onClose(): void }): ReactElement {
  const store = useStore();
  const draft = useAtomValue(draftAtom) ?? EMPTY_DRAFT;
  const edit = useSetAtom(editAtom);
  const keptId = useId();
  const [fallback] = useState(() => {
    const recording = store.get(recordingAtom);
    return recording
      ? measureShape(recording.outlineAt(0), recording.activeXPointsAt(0))
      : nominalShape(machine);
  });
  // Until it is edited, the shape is that of the run at the chosen step.
  const [edited, setEdited] = useState<ShapeParameters>();
  const [step, setStep] = useState(0);
  const [shiftsLater, setShiftsLater] = useState(true);
  const [keptCoils, setKeptCoils] = useState<number[]>([]);
  const hasVoltages = draft.parameters.control_mode === 1;
  const refusals = useRefusals();
  // Later steps could not be shifted from a signal that is unknown.
  const hasGap = inForce(draft.steps, 'signals', step)?.includes(NaN) ?? false;

  const request = useMemo(() => {
    const signals = inForce(draft.steps, 'signals', step);
    const kept = machine.coils.map((_, coil) =>
      keptCoils.includes(coil) ? signals?.[coil] || 0 : undefined,
    );
    return { shape: edited, fallback, kept, step, shiftsLater };
  }, [machine, draft, step, edited, fallback, keptCoils, shiftsLater]);
  const { fit, isFitting, progress } = useSignalFit(machine, draft, request);
  const shape = edited ?? fit?.shape ?? fallback;

  const overlays = useMemo((): SectionOverlay[] => {
    if (!fit) return [];
    const target: SectionOverlay = { colour: 1, points: fit.target.outline };
    return fit.ok ? [{ colour: 0, curves: [[...fit.boundary, fit.boundary[0]]] }, target] : [target];
  }, [fit]);

  const fill = (
    <Button
      size="sm"
      disabled={!fit?.ok || isFitting || hasGap || refusals.isBlocking}
      onClick={() => {
        if (fit?.ok) edit((before) => applyFit(before, fit, { step, shiftsLater }));
        onClose();
      }}
    >
      Fill in the signals
    </Button>
  );
  const change = (part: Partial<ShapeParameters>): void => setEdited({ ...shape, ...part });
  return (
    <RefusalScope value={refusals}>
      <Modal title="Fit coil currents to a shape" size="lg" actions={fill} onClose={onClose}>
        <Flex gap="5" direction={{ base: 'column', sm: 'row' }}>
          <Stack gap="3" w={{ sm: '16.5rem' }} flexShrink="0">
            <Group title="Position and size">
              <NumberField label="Centre R" unit="m" value={shape.r} onChange={(r) => change({ r })} />
              <NumberField label="Centre Z" unit="m" value={shape.z} onChange={(z) => change({ z })} />
              <NumberField
                label="Minor radius"
                unit="m"
                value={shape.minorRadius}
                onChange={(minorRadius) => change({ minorRadius })}
              />
            </Group>
            {(['upper', 'lower'] as const).map((side) => {
              const name = side === 'upper' ? 'Upper' : 'Lower';
              const half = shape[side];
              const set = (part: Partial<typeof half>): void => change({ [side]: { ...half, ...part } });
              return (
                <Stack key={side} gap="1">
                  <NumberField
                    label={`${name} elongation`}
                    value={half.elongation}
                    onChange={(elongation) => set({ elongation })}
                  />
                  <NumberField
                    label={`${name} triangularity`}
                    value={half.triangularity}
                    onChange={(triangularity) => set({ triangularity })}
                  />
                  <Tick
                    label={`${name} X-point`}
                    checked={half.xPoint}
                    onChange={(xPoint) => set({ xPoint })}
                  />
                </Stack>
              );
            })}
            <Group title="Signals">
              <NumberField
                label="At step"
                isInteger
                value={step}
                disabled={hasVoltages}
                least={0}
                most={MAX_STEPS - 1}
                error={
                  hasGap ? 'A signal at or beside this step is empty or no number. Mend it first.' : undefined
                }
                onChange={setStep}
              />
              <Flex align="center" justify="space-between" fontSize="xs">
                <label htmlFor={keptId}>Coils to leave</label>
                <CoilPicker
                  id={keptId}
                  label="Coils to leave"
                  machine={machine}
                  chosen={keptCoils}
                  onChange={setKeptCoils}
                />
              </Flex>
              <Tick label="Shift later steps by as much" checked={shiftsLater} onChange={setShiftsLater} />
              {hasVoltages && (
                <Text fontSize="xs" color="fg.muted">
                  The signals are voltages, so each becomes its coil's current times its resistance. That
                  settles the shape at step 0 only: later, the currents lag behind the voltages.
                </Text>
              )}
            </Group>
          </Stack>
          <Stack flex="1" minW="0" gap="2">
            <Box position="relative" flex="1" minH="20rem" borderWidth="1px" rounded="md" overflow="hidden">
              <CrossSection
                machine={machine}
                map={null}
                readings={null}
                shown={DEFAULT_LAYERS}
                overlays={overlays}
              />
            </Box>
            <Flex
              role="status"
              aria-label="Fit"
              aria-busy={isFitting}
              align="start"
              gap="2"
              minH="12"
              fontSize="xs"
            >
              <Text flex="1" color={fit && !fit.ok && !progress ? 'fg.error' : 'fg.muted'}>
                {progress && step > 0
                  ? describeProgress(progress, step)
                  : fit
                    ? describeFit(fit)
                    : 'Fitting…'}
              </Text>
              {isFitting && <Spinner size="xs" />}
              <FidelityBadge machine={machine} />
            </Flex>
          </Stack>
        </Flex>
        <RefusalNotice action="fill in the signals" />
      </Modal>
    </RefusalScope>
  );
}
