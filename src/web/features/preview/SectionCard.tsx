import { Flex, type FlexProps } from '@chakra-ui/react';
import { atom, useAtom, useAtomValue } from 'jotai';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { Machine } from '../../../model/machine';
import type { SectionOverlay } from '../../../render/sectionDescription';
import { Scalar, slice } from '../../../solver/frame';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { Card, CrossSection, DEFAULT_LAYERS, LayerMenu, type PartReadings } from '../plots';
import {
  fluxFrameAtom,
  markedCoilAtom,
  previousRecordingAtom,
  previousStepAtom,
  recordingAtom,
} from './atoms';
import type { Recording } from './recording';
import { formatTime } from './time';

/** A `performance` mark, made when a run's first flux map reaches the screen. */
const FIRST_FRAME_MARK = 'first-frame';

const layersAtom = atom(DEFAULT_LAYERS);
const marked = new WeakSet<object>();

interface SectionCardProps extends FlexProps {
  machine: Machine;
  /** Shown until there is a run. */
  emptyText: ReactNode;
}

export function SectionCard({ machine, emptyText, ...layout }: SectionCardProps): ReactElement {
  const [shown, setShown] = useAtom(layersAtom);
  return (
    <Card title="Cross-section" aside={<LayerMenu shown={shown} onChange={setShown} />} {...layout}>
      <Flex direction="column" h="full">
        <Flex position="relative" flex="1">
          <RunSection machine={machine} emptyText={emptyText} />
        </Flex>
        <Flex
          align="center"
          justify="space-between"
          wrap="wrap"
          columnGap="2"
          rowGap="0.5"
          minH="7"
          py="0.5"
          px="2.5"
          borderTopWidth="1px"
          fontSize="xs"
        >
          <Caption machine={machine} />
          <FidelityBadge machine={machine} />
        </Flex>
      </Flex>
    </Card>
  );
}

function RunSection({ machine, emptyText }: Pick<SectionCardProps, 'machine' | 'emptyText'>): ReactElement {
  const recording = useAtomValue(recordingAtom);
  const flux = useAtomValue(fluxFrameAtom);
  const shown = useAtomValue(layersAtom);
  const markedCoil = useAtomValue(markedCoilAtom);

  const moment = useMemo(() => {
    if (!flux || recording?.request.machine.key !== machine.key) return null;
    const frame = recording.frameAt(flux.step);
    const { coilCurrents, passiveCurrents, loops, probes } = recording.start.layout;
    const readings: PartReadings = {
      coil: slice(frame, coilCurrents),
      passive: slice(frame, passiveCurrents),
      loop: slice(frame, loops),
      probe: slice(frame, probes),
    };
    return { map: recording.equilibriumAt(flux), readings };
  }, [recording, flux, machine]);

  const previous = useAtomValue(previousRecordingAtom);
  const previousStep = useAtomValue(previousStepAtom);
  const overlays = useMemo(
    (): SectionOverlay[] =>
      previous
        ? [{ colour: 'text', curves: [previous.outlineAt(previousStep)], dashed: true, faint: true }]
        : [],
    [previous, previousStep],
  );

  return (
    <CrossSection
      machine={machine}
      map={moment?.map ?? null}
      readings={moment?.readings ?? null}
      shown={shown}
      overlays={overlays}
      highlightedCoil={markedCoil}
      placeholder={emptyText}
      onDrawn={({ psi }) => {
        if (!recording || marked.has(recording)) return;
        if (!recording.batches.some(({ fluxFrames }) => fluxFrames.some((own) => own.psi === psi.values)))
          return;
        marked.add(recording);
        // A timer runs only after the browser has finished the frame that is being drawn.
        setTimeout(() => performance.mark(FIRST_FRAME_MARK));
      }}
    />
  );
}

function Caption({ machine }: { machine: Machine }): ReactElement {
  const recording = useAtomValue(recordingAtom);
  const flux = useAtomValue(fluxFrameAtom);
  // Its width is fixed, so that the badge does not hop between lines as the words change.
  const style = {
    flex: '1 0 11.5rem',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
  } as const;
  if (!recording || !flux) return <span style={style}>{machine.name}</span>;
  const { time_step, steps_num } = recording.request.input;
  return (
    <span
      style={style}
    >{`${describeBoundary(recording, flux.step)} at ${formatTime(flux.step, time_step, steps_num)}`}</span>
  );
}

function describeBoundary(recording: Recording, step: number): string {
  const xPoints = recording.activeXPointsAt(step);
  if (xPoints.length !== 1) return xPoints.length === 0 ? 'Limited' : 'Double null';
  return xPoints[0][1] < recording.frameAt(step)[Scalar.axisZ] ? 'Lower single null' : 'Upper single null';
}
