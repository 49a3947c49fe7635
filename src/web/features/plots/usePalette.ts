import { useSyncExternalStore } from 'react';
import { parseColour } from '../../../render/colours';
import type { Palette, Rgb } from '../../../render/description';

const SERIES_HUES = ['blue', 'orange', 'teal', 'purple', 'pink', 'green', 'cyan', 'red', 'yellow', 'gray'];

let cached: { theme: string; palette: Palette } | undefined;

/** Reads the theme's tokens as they now apply, since canvases cannot use CSS variables. */
function currentPalette(): Palette {
  const root = document.documentElement;
  if (cached?.theme === root.className) return cached.palette;
  const style = getComputedStyle(root);
  const token = (name: string): Rgb => parseColour(style.getPropertyValue(`--chakra-colors-${name}`));
  const shade = root.classList.contains('dark') ? 400 : 600;
  const palette = {
    background: token('bg-panel'),
    text: token('fg'),
    mutedText: token('fg-muted'),
    grid: token('border-muted'),
    border: token('border-emphasized'),
    series: SERIES_HUES.map((hue) => token(`${hue}-${shade}`)),
  };
  cached = { theme: root.className, palette };
  return palette;
}

function onThemeChange(notify: () => void): () => void {
  const observer = new MutationObserver(notify);
  observer.observe(document.documentElement, { attributeFilter: ['class'] });
  return () => observer.disconnect();
}

export function usePalette(): Palette {
  return useSyncExternalStore(onThemeChange, currentPalette);
}
