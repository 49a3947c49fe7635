import type { ImageSettings, ImageTexts } from '../../../graphs/imagePreset';
import type { PlotDescription, PlotView } from '../../../render/description';
import { renderWorker, sendPlot } from '../plots';

export interface ImageOrder {
  plot: PlotDescription;
  view: PlotView | null;
  settings: ImageSettings;
  texts: ImageTexts;
}

export async function makeImage({ plot, view, settings, texts }: ImageOrder): Promise<Blob> {
  const sending = sendPlot(plot);
  try {
    return await renderWorker().exportImage(await sending.plot, view, settings, texts);
  } finally {
    sending.release();
  }
}

/** As PNG, the one format that every clipboard takes. */
export async function copyImage(order: ImageOrder): Promise<void> {
  if (!navigator.clipboard?.write) {
    throw new Error(
      'This browser cannot copy images here: that needs a page served over HTTPS. Download the image instead.',
    );
  }
  const image = makeImage({ ...order, settings: { ...order.settings, format: 'png' } });
  // Given as a promise, since the browser allows a copy only right after the click.
  const written = navigator.clipboard.write([new ClipboardItem({ 'image/png': image })]);
  const [made, copied] = await Promise.allSettled([image, written]);
  if (made.status === 'rejected') throw made.reason;
  if (copied.status === 'rejected')
    throw new Error(
      'The browser refused to copy the image. Allow it the clipboard, or download the image instead.',
    );
}

export function fileNameOf({ texts, settings }: ImageOrder): string {
  // A point stays only in a number, such as a time.
  const words = texts.title.replace(/(?:[^\p{L}\p{N}()+,=.-]|(?<!\d)\.|\.(?!\d))+/gu, ' ');
  const stem = [...words.trim()].slice(0, 80).join('');
  return `${stem || 'graph'}.${settings.format}`;
}
