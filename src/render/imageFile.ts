import { pixelSize, sizeProblem, type ImageSettings } from '../graphs/imagePreset';
import { boxFill, type Figure } from './marks';
import { beginPainting, paintMarks } from './paint';
import { toSvg } from './svg';

/** Of JPEG and WebP. Thin lines and text blur below it. */
const QUALITY = 0.95;

export async function encodeImage(figure: Figure, settings: ImageSettings): Promise<Blob> {
  const { format, width, height, scale } = settings;
  if (format === 'svg') return new Blob([toSvg(figure, settings)], { type: 'image/svg+xml' });
  const problem = sizeProblem(settings);
  if (problem) throw new RangeError(problem);

  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  beginPainting(context, { width, height, pixelRatio: scale });
  // JPEG has no transparency, and would turn it black.
  if (format === 'jpeg')
    paintMarks(context, [boxFill({ left: 0, top: 0, width, height }, { colour: [255, 255, 255] })]);
  paintMarks(context, figure.frame);
  paintMarks(context, [...figure.fills, ...figure.lines], figure.area);

  const type = `image/${format}`;
  const blob = await canvas.convertToBlob({ type, quality: QUALITY }).catch(() => null);
  // The canvas may hold a gigabyte, which should not wait for the collector.
  canvas.width = canvas.height = 1;
  if (!blob) {
    throw new Error(
      `The browser could not make an image of ${pixelSize(settings).join(' × ')} px. Lower the size or the scale, or choose SVG.`,
    );
  }
  if (blob.type !== type)
    throw new Error(`This browser cannot write ${format.toUpperCase()} images. Choose another format.`);
  return blob;
}
