// Chakra adds a control's style rules when it first appears. Chromium lays the whole page out afresh whenever a
// sheet with cascade layers changes, but not for a new sheet at the end of the document. So each render that
// brings rules starts a sheet of its own there.
import createCache from '@emotion/cache';

export const styleCache = createCache({ key: 'css', container: document.body });

const sheet = styleCache.sheet as typeof styleCache.sheet & { ctr: number };
const insert = sheet.insert.bind(sheet);
sheet.insert = (rule) => {
  // Emotion starts a sheet when its count of rules is zero.
  if (sheet.ctr === 0) queueMicrotask(() => (sheet.ctr = 0));
  insert(rule);
};
