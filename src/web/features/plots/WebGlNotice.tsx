import type { ReactElement } from 'react';
import { InlineAlert } from '../../ui/InlineAlert';
import { hasWebGl } from './webGl';

/** For the top of a page of plots. It shows nothing where WebGL works. */
export function WebGlNotice(): ReactElement | null {
  if (hasWebGl()) return null;
  return (
    <InlineAlert status="info" title="WebGL is not available, so plots are drawn without it">
      They may play less smoothly. Turning on the browser’s hardware acceleration usually brings WebGL back.
    </InlineAlert>
  );
}
