// How a person likes the Graphs page. Each value that is missing or invalid falls back to its default alone.
import { z } from 'zod';
import type { PreferencePart } from '../model/platform/preferences';

export const SETTING_LIMITS = {
  columns: [1, 4],
  cellAspectRatio: [1, 6],
  lineMarkersSize: [1, 50],
  lineWidth: [1, 10],
} as const;

/** Width and height, for each `cellAspectRatio` from 1 on. */
export const ASPECT_RATIOS = [
  [16, 5],
  [16, 7],
  [16, 9],
  [16, 11],
  [16, 13],
  [1, 1],
] as const;

const CONTOUR_STYLES = ['filled', 'contour', 'single-color'] as const;
export type ContourStyle = (typeof CONTOUR_STYLES)[number];

function whole(name: keyof typeof SETTING_LIMITS): z.ZodNumber {
  const [least, most] = SETTING_LIMITS[name];
  return z.number().int().min(least).max(most);
}

/** Members that a later release adds pass through, so that saving here does not erase them. */
function settings<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const schema = z.looseObject({ version: z.number().catch(1), ...shape });
  return schema.catch(() => schema.parse({})) as z.ZodType<z.output<z.ZodObject<Shape>>>;
}

const GraphLayout = settings({
  /** A graph's place, where it is not its default one. */
  graphOrder: z.record(z.string(), z.number()).catch({}),
  hiddenGraphs: z.array(z.string()).catch([]),
  alwaysHideUnmapped: z.boolean().catch(false),
  columns: whole('columns').catch(2),
  cellAspectRatio: whole('cellAspectRatio').catch(3),
  showFloatingSettingsButton: z.boolean().catch(true),
  /** By workspace. Each has a version of its own, so they are checked as they are used. */
  freeGraphs: z.record(z.string(), z.array(z.unknown()).catch([])).catch({}),
});
export type GraphLayout = z.infer<typeof GraphLayout>;

const GraphStyle = settings({
  plotGrid: z.boolean().catch(false),
  axesLabels: z.boolean().catch(true),
  lineMarkers: z.boolean().catch(true),
  lineMarkersSize: whole('lineMarkersSize').catch(5),
  lineWidth: whole('lineWidth').catch(2),
  legend: z.boolean().catch(true),
  legendPosition: z.enum(['top-right', 'bottom-right']).catch('top-right'),
  legendFlow: z.enum(['horizontal', 'vertical']).catch('horizontal'),
  legendLabelContent: z.enum(['file', 'signal', 'fileAndSignal']).catch('file'),
  contourStyle: z.enum(CONTOUR_STYLES).catch('filled'),
});
export type GraphStyle = z.infer<typeof GraphStyle>;

export const graphLayoutSettings: PreferencePart<GraphLayout> = {
  name: 'graphLayoutSettings',
  schema: GraphLayout,
};
export const graphSettings: PreferencePart<GraphStyle> = { name: 'graphSettings', schema: GraphStyle };
