import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Stage } from '../../../render/stage';
import { MOST_LOSSES, useDrawingPath } from './drawingPath';
import { Plot, type PlotProps } from './Plot';

/**
 * A plot for a whole screen, such as the Layered View: files' fields, curves and points, with `layer` and
 * `hiddenLayers` to choose among them. The wheel alone zooms it. Show one at a time, since it takes a context.
 * Until deck.gl is ready, and wherever there is no GPU, it is drawn like any other plot.
 */
export function LayeredPlot(props: PlotProps): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [losses, setLosses] = useState(0);

  const path = useDrawingPath(props.path);
  const isStaged = path === 'gpu' && losses < MOST_LOSSES;

  useEffect(() => {
    if (!isStaged) return;
    let own: Stage | undefined;
    let isWanted = true;
    const onBroken = (): void => {
      if (isWanted) setLosses(losses + 1);
    };
    import('../../../render/stage')
      .then(({ Stage }) => {
        if (isWanted) own = new Stage(container.current!, { onReady: () => setStage(own!), onBroken });
      })
      .catch(onBroken);
    return () => {
      isWanted = false;
      setStage(null);
      own?.dispose();
    };
  }, [isStaged, losses]);

  return (
    <Plot {...props} wheelZooms stage={stage}>
      <div
        ref={container}
        aria-hidden
        inert
        data-stage={stage ? 'ready' : isStaged || !path ? 'waiting' : 'none'}
        style={{ position: 'absolute', inset: 0 }}
      />
    </Plot>
  );
}
