import { range } from 'es-toolkit';
import { z } from 'zod';
import type { PreferencePart } from '../model/platform/preferences';

export const IMAGE_FORMATS = ['jpeg', 'png', 'webp', 'svg'] as const;
export const DRAW_MODES = ['lines', 'markers', 'lines+markers'] as const;
export const DASHES = ['solid', 'dot', 'dash', 'longdash', 'dashdot', 'longdashdot'] as const;

export interface NumberRule {
  least: number;
  most: number;
  isInteger?: boolean;
}

export const IMAGE_RULES = {
  side: { least: 100, most: 10_000, isInteger: true },
  scale: { least: 0.1, most: 4 },
  fontSize: { least: 1, most: 100, isInteger: true },
  markerSize: { least: 1, most: 10 },
  margin: { least: 0, most: 5000 },
} satisfies Record<string, NumberRule>;

export const MOST_PRESETS = 50;
/** Of the series that can have a look of their own. */
export const MOST_OVERRIDES = 100;
/** Of a picture made of pixels. WebP allows no more, and browsers' canvases hardly do [px]. */
const LONGEST_SIDE = 16_383;

export function numberProblem(
  label: string,
  value: number,
  { least, most, isInteger }: NumberRule,
): string | undefined {
  if (value >= least && value <= most && (!isInteger || Number.isInteger(value))) return undefined;
  return `${label} must be ${isInteger ? 'a whole number' : 'a number'} from ${least} to ${most}.`;
}

export const HEX_COLOUR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
export const PresetName = z
  .string()
  .trim()
  .min(1, 'Preset name is required')
  .max(100, 'Preset name must be at most 100 characters');

const number = (rule: NumberRule): z.ZodNumber =>
  z.number().refine((value) => !numberProblem('', value, rule));
const colour = z.string().regex(HEX_COLOUR);

/** Whatever is missing or invalid gets its default, and spoils nothing beside it. */
function group<Shape extends z.ZodRawShape>(shape: Shape): z.ZodCatch<z.ZodObject<Shape>> {
  const object = z.object(shape);
  return object.catch(() => object.parse({}));
}

const SeriesOverride = group({
  lineDrawMode: z.enum(DRAW_MODES).optional().catch(undefined),
  markerSize: number(IMAGE_RULES.markerSize).optional().catch(undefined),
  color: colour.optional().catch(undefined),
});
export type SeriesOverride = z.infer<typeof SeriesOverride>;

const margin = number(IMAGE_RULES.margin);

export const ImageSettings = group({
  format: z.enum(IMAGE_FORMATS).catch('png'),
  width: number(IMAGE_RULES.side).catch(1000),
  height: number(IMAGE_RULES.side).catch(800),
  scale: number(IMAGE_RULES.scale).catch(1),
  lockAspectRatio: z.boolean().catch(false),
  background: group({ color: colour.catch('#ffffffff') }),
  font: group({ color: colour.catch('#000000'), size: number(IMAGE_RULES.fontSize).catch(12) }),
  title: group({ show: z.boolean().catch(true), fontSize: number(IMAGE_RULES.fontSize).catch(15) }),
  grid: group({
    color: colour.catch('#eeeeeeaa'),
    vertical: z.boolean().catch(true),
    horizontal: z.boolean().catch(true),
    dashType: z.enum(DASHES).catch('solid'),
  }),
  legend: group({ show: z.boolean().catch(true) }),
  margin: group({
    bottom: margin.catch(20),
    left: margin.catch(20),
    right: margin.catch(20),
    top: margin.catch(20),
    titleTopBuffer: margin.catch(70),
  }),
  series: group({
    lineDrawMode: z.enum(DRAW_MODES).catch('lines'),
    markerSize: number(IMAGE_RULES.markerSize).catch(4),
    /** By the series' place in the graph. */
    overrides: z.array(SeriesOverride).max(MOST_OVERRIDES).catch([]),
  }),
});
export type ImageSettings = z.infer<typeof ImageSettings>;

/** What belongs to one graph rather than to a preset, and so is not saved. */
export interface ImageTexts {
  title: string;
  xLabel: string;
  yLabel: string;
  /** By the series' place in the graph. */
  names: readonly (string | undefined)[];
}

export function pixelSize({ width, height, scale }: ImageSettings): [width: number, height: number] {
  return [Math.round(width * scale), Math.round(height * scale)];
}

export function sizeProblem(settings: ImageSettings): string | undefined {
  const [width, height] = pixelSize(settings);
  if (settings.format === 'svg' || Math.max(width, height) <= LONGEST_SIDE) return undefined;
  return `The image would be ${width} × ${height} px, but a side can be at most ${LONGEST_SIDE} px. Lower the size or the scale, or choose SVG.`;
}

/** A random UUID. `crypto.randomUUID` is missing on pages served over plain HTTP, as in a laboratory. */
export function newPresetId(): string {
  const random = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place, at: number) =>
    (place === 'x' ? random[at] & 15 : 8 | (random[at] & 3)).toString(16),
  );
}

const ImagePreset = z.object({
  id: z.uuid().catch(''),
  title: PresetName.catch('preset'),
  state: ImageSettings,
});
export type ImagePreset = z.infer<typeof ImagePreset>;

export interface ImagePresets {
  version: 1;
  /** Never empty. */
  presets: ImagePreset[];
  selected: number;
}

/** Gives those without an id of their own one that is the same at every reading, and in every tab. */
function withIds(presets: ImagePreset[]): ImagePreset[] {
  const taken = new Set(presets.map(({ id }) => id));
  const spare = range(1, 2 * MOST_PRESETS)
    .map((number) => `5e9a7a70-0000-4000-8000-${String(number).padStart(12, '0')}`)
    .filter((id) => !taken.has(id));
  return presets.map((preset, place) =>
    preset.id && presets.findIndex(({ id }) => id === preset.id) === place
      ? preset
      : { ...preset, id: spare.shift()! },
  );
}

function clamped(presets: ImagePreset[], selected: number): ImagePresets {
  const some = withIds(presets.length > 0 ? presets : [ImagePreset.parse({})]);
  return { version: 1, presets: some, selected: Math.min(selected, some.length - 1) };
}

export const graphSaverPresets: PreferencePart<ImagePresets> = {
  name: 'graphSaverPresets',
  schema: z
    .preprocess(
      (stored) => (Array.isArray(stored) ? { presets: stored } : stored),
      group({ presets: z.array(z.unknown()).catch([]), selected: z.int().min(0).catch(0) }),
    )
    .transform(({ presets, selected }) =>
      clamped(
        presets.slice(0, MOST_PRESETS).flatMap((preset) => ImagePreset.safeParse(preset).data ?? []),
        selected,
      ),
    ),
};

// Another tab may have moved or deleted any preset, so these go by id.

export function withSelection(all: ImagePresets, id: string): ImagePresets {
  const selected = all.presets.findIndex((preset) => preset.id === id);
  return selected < 0 ? all : { ...all, selected };
}

/** Changes the stored preset of this one's id, and selects it. If there is none, this one is changed and added. */
export function withPreset(
  all: ImagePresets,
  preset: ImagePreset,
  change: (stored: ImagePreset) => ImagePreset = (stored) => stored,
): ImagePresets {
  const isStored = all.presets.some(({ id }) => id === preset.id);
  const presets = (isStored ? all.presets : [...all.presets, preset]).map((each) =>
    each.id === preset.id ? change(each) : each,
  );
  return withSelection({ ...all, presets }, preset.id);
}

/** The last one stays. */
export function withoutPreset(all: ImagePresets, id: string): ImagePresets {
  const others = all.presets.filter((preset) => preset.id !== id);
  return others.length > 0 ? withSelection(clamped(others, all.selected), all.presets[all.selected].id) : all;
}
