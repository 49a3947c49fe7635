import { useAtom, useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { Plot, type PlotProps } from '../plots';
import { hoverTimeAtom } from './atoms';
import { seekAtom, sharedTimeAtom } from './clocks';
import { SHARED_CLOCK } from './view';

function TimePlot({ secondsPerX, ...props }: PlotProps & { secondsPerX: number }): ReactElement {
  const time = useAtomValue(sharedTimeAtom);
  const [hover, setHover] = useAtom(hoverTimeAtom);
  const seek = useSetAtom(seekAtom);
  return (
    <Plot
      {...props}
      cursor={time === undefined ? undefined : time / secondsPerX}
      hover={hover === null ? null : hover / secondsPerX}
      onHover={(x) => setHover(x === null ? null : x * secondsPerX)}
      onPick={(x) => seek(SHARED_CLOCK, x * secondsPerX)}
    />
  );
}

/** A plot that reads out values. With time along x it also marks the shared time, and a click moves that. */
export function CursorPlot({
  secondsPerX,
  ...props
}: PlotProps & { secondsPerX: number | null }): ReactElement {
  return secondsPerX ? (
    <TimePlot readout secondsPerX={secondsPerX} {...props} />
  ) : (
    <Plot readout {...props} />
  );
}
