import { Flex, type FlexProps } from '@chakra-ui/react';
import { atom, useAtom, useAtomValue } from 'jotai';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { Machine } from '../../../model/machine';
import { Scalar } from '../../../model/simulation/codes';
import { slice } from '../../../model/simulation/frame';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { Card, CrossSection, DEFAULT_LAYERS, LayerMenu, type PartReadings } from '../plots';
import { fluxFrameAtom, markedCoilAtom, recordingAtom } from './atoms';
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
          gap="2"
          h="7"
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
    return { map: recording.toFluxMap(flux), readings };
  }, [recording, flux, machine]);

  return (
    <CrossSection
      machine={machine}
      map={moment?.map ?? null}
      readings={moment?.readings ?? null}
      shown={shown}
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
  const style = { overflow: 'hidden', textOverflow: 'ellipsis', whiteSpace: 'nowrap' } as const;
  if (!recording || !flux) return <span style={style}>{machine.name}</span>;
  const frame = recording.frameAt(flux.step);
  const { time_step, steps_num } = recording.request.input;
  return (
    <span
      style={style}
    >{`${describeBoundary(frame)} at ${formatTime(flux.step, time_step, steps_num)}`}</span>
  );
}

/** X-points that lie this close in ψN both shape the boundary. */
const BALANCED = 0.002;

function describeBoundary(frame: Float64Array): string {
  if (frame[Scalar.diverted] !== 1) return 'Limited';
  const edge = frame[Scalar.psiSeparatrix];
  if (Math.abs((frame[Scalar.psiXPoint2] - edge) / (frame[Scalar.psiAxis] - edge)) < BALANCED)
    return 'Double null';
  return frame[Scalar.xPoint1Z] < frame[Scalar.axisZ] ? 'Lower single null' : 'Upper single null';
}
