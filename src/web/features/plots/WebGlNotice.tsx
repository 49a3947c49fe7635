import { type ReactElement } from 'react';
import { InlineAlert } from '../../ui/InlineAlert';
import { useAdapter } from './drawingPath';

/** For the top of a page of plots. */
export function WebGlNotice(): ReactElement | null {
  // The plots say so if the worker has failed.
  if (useAdapter().data !== null) return null;
  return (
    <InlineAlert status="info" title="WebGL is not available, so plots are drawn without it">
      They may play less smoothly. Turning on the browser’s hardware acceleration usually brings WebGL back.
    </InlineAlert>
  );
}
