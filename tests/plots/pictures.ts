import type { Locator, Page } from 'playwright-core';

export const BLUE = [37, 99, 235];
export const ORANGE = [234, 88, 12];
export const WHITE = [255, 255, 255];

/** An image file's pixels, as the browser decodes them. */
export async function decode(page: Page, file: Buffer, type = 'image/png') {
  const { width, height, text } = await page.evaluate(
    async (url) => {
      const image = Object.assign(new Image(), { src: url });
      await image.decode();
      const { naturalWidth: width, naturalHeight: height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
      context.drawImage(image, 0, 0);
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([context.getImageData(0, 0, width, height).data]));
      await new Promise((resolve) => (reader.onload = resolve));
      return { width, height, text: (reader.result as string).split(',')[1] };
    },
    `data:${type};base64,${file.toString('base64')}`,
  );
  const data = Buffer.from(text, 'base64');
  const isNear = (pixel: number, colour: number[]) =>
    colour.every((channel, c) => Math.abs(data[4 * pixel + c] - channel) < 40);
  return {
    width,
    height,
    data,
    /** At shares of the width and of the height, from the bottom left. */
    is: (colour: number[], across: number, up: number) =>
      isNear(Math.floor((1 - up) * height) * width + Math.floor(across * width), colour),
    where(colour: number[]) {
      const found = [];
      for (let i = 0; i < width * height; i++)
        if (isNear(i, colour))
          found.push({ across: ((i % width) + 0.5) / width, up: 1 - (Math.floor(i / width) + 0.5) / height });
      return found;
    },
  };
}

export async function pictureOf(element: Locator) {
  return decode(element.page(), await element.page().screenshot({ clip: (await element.boundingBox())! }));
}

/** From one screenshot, less their outermost pixels, where only traced bands have an outline. */
export async function picturesOf(elements: Locator[]) {
  const page = elements[0].page();
  const boxes = await Promise.all(elements.map(async (element) => (await element.boundingBox())!));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  const whole = await decode(
    page,
    await page.screenshot({ clip: { ...page.viewportSize()!, x: 0, y: 0, height: bottom } }),
  );
  return boxes.map(({ x, y, width, height }) => {
    const starts = Array.from({ length: height - 2 }, (_, row) => 4 * ((y + 1 + row) * whole.width + x + 1));
    return {
      data: Buffer.concat(starts.map((start) => whole.data.subarray(start, start + 4 * (width - 2)))),
    };
  });
}

/** The share of pixels that are plainly not white. */
export function inked(picture: { data: Buffer }) {
  return difference(picture, { data: Buffer.alloc(picture.data.length, 255) }, 60);
}

/** The share of pixels that differ plainly. */
export function difference(a: { data: Buffer }, b: { data: Buffer }, plainly = 90) {
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4)
    if ([0, 1, 2].some((c) => Math.abs(a.data[i + c] - b.data[i + c]) > plainly)) count++;
  return (4 * count) / a.data.length;
}
