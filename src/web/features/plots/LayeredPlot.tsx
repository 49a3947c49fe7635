import type { ReactElement } from 'react';
import { Plot, type PlotProps } from './Plot';

/**
 * A plot for a whole screen, such as the Layered View: files' fields, curves and points, with `layer` and
 * `hiddenLayers` to choose among them. The wheel alone zooms it. Show one at a time.
 */
export function LayeredPlot(props: PlotProps): ReactElement {
  return <Plot {...props} />;
}
