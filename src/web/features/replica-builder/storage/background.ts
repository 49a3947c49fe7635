import { del, get as getStored, set as setStored } from 'idb-keyval';
import { atom } from 'jotai';

export interface Picture {
  name: string;
  url: string;
  /** Width over height. */
  aspect: number;
}

/** The centre and the width are in millimetres. */
export const DEFAULT_PLACEMENT = { opacity: 0.5, x: 300, y: 300, width: 500 };
const MAX_BYTES = 30 * 1024 * 1024;

export const backgroundAtom = atom<typeof DEFAULT_PLACEMENT & { picture?: Picture }>(DEFAULT_PLACEMENT);

async function decode(file: File): Promise<Picture> {
  if (file.size > MAX_BYTES)
    throw new Error(`${file.name} is larger than the limit of ${MAX_BYTES >> 20} MB.`);
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().catch(() => {
    URL.revokeObjectURL(image.src);
    throw new Error(`${file.name} is not an image that this browser can show. Use PNG, JPEG, WebP or SVG.`);
  });
  return { name: file.name, url: image.src, aspect: image.naturalWidth / image.naturalHeight || 1 };
}

/** Where the picture is kept in IndexedDB, since local storage is too small for it. */
const keyAtom = atom('');

const showAtom = atom(null, (get, set, picture: Picture | undefined) => {
  const background = get(backgroundAtom);
  if (background.picture) URL.revokeObjectURL(background.picture.url);
  set(backgroundAtom, { ...background, picture });
});

const goOnWithoutStorage = (error: unknown): undefined =>
  void console.warn('The background image is not kept in this browser.', error);

/** Shows a file, or none. Rejects if it is no image. */
export const choosePictureAtom = atom(null, async (get, set, file: File | undefined) => {
  set(showAtom, file && (await decode(file)));
  await (file ? setStored(get(keyAtom), file) : del(get(keyAtom))).catch(goOnWithoutStorage);
});

export const restorePictureAtom = atom(null, async (get, set, key: string) => {
  set(keyAtom, key);
  try {
    const file = await getStored<File>(key);
    const picture = file && (await decode(file));
    if (get(keyAtom) === key && !get(backgroundAtom).picture) set(showAtom, picture);
  } catch (error) {
    goOnWithoutStorage(error);
  }
});
