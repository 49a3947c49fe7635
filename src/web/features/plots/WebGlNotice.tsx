import { useEffect, useState, type ReactElement } from 'react';
import { InlineAlert } from '../../ui/InlineAlert';
import { renderWorker } from './workers';

/** For the top of a page of plots. It asks the worker that draws them, since trying WebGL here would block the page. */
export function WebGlNotice(): ReactElement | null {
  const [hasWebGl, setHasWebGl] = useState(true);
  // The plots say so if the worker has failed.
  useEffect(
    () =>
      void renderWorker()
        .hasWebGl()
        .then(setHasWebGl, () => {}),
    [],
  );
  if (hasWebGl) return null;
  return (
    <InlineAlert status="info" title="WebGL is not available, so plots are drawn without it">
      They may play less smoothly. Turning on the browser’s hardware acceleration usually brings WebGL back.
    </InlineAlert>
  );
}
