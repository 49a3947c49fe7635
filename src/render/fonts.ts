import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import { FONT_FAMILY } from './paint';

/** A worker does not see the page's fonts. If one fails to load, the system's font stands in. */
export async function loadFonts(fonts: FontFaceSet): Promise<void> {
  const faces = [
    new FontFace(FONT_FAMILY, `url(${latin})`),
    new FontFace(FONT_FAMILY, `url(${greek})`, { unicodeRange: 'U+0370-03FF' }),
  ];
  await Promise.allSettled(faces.map(async (face) => fonts.add(await face.load())));
}
