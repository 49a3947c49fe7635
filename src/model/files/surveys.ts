// OMAS stores each time slice apart, so the shape of a series, or a signal of one number for each slice, costs a look
// at every slice. A survey is the result of that look. The server makes it once, and whoever reads the file takes it.
import { z } from 'zod';

export const SeriesSurvey = z.object({
  shape: z.array(z.number()),
  first: z.number().describe('The first member that is not a gap'),
  values: z
    .array(z.union([z.number(), z.string()]))
    .optional()
    .describe('In C order, where each dataset is one number. "NaN" is a gap'),
});
export type SeriesSurvey = z.infer<typeof SeriesSurvey>;

export const FileSurveys = z.object({
  groups: z.record(z.string(), z.array(z.string())).describe('The names in each long group'),
  series: z.record(z.string(), SeriesSurvey.nullable()).describe('By path; null where nothing matches'),
});
export type FileSurveys = z.infer<typeof FileSurveys>;

export const NO_SURVEYS: FileSurveys = { groups: {}, series: {} };

/** Gives the surveys that are stored or, with a path, that of one more series. It may give none. */
export type SurveySource = (path?: string) => FileSurveys;
