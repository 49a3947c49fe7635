import { createSystem, defaultConfig, defineConfig } from '@chakra-ui/react';

const FONT = "'Inter Variable', system-ui, sans-serif";

export const system = createSystem(
  defaultConfig,
  defineConfig({
    globalCss: {
      html: { colorPalette: 'blue' },
      body: { fontSize: 'sm', fontVariantNumeric: 'tabular-nums' },
    },
    theme: { tokens: { fonts: { heading: { value: FONT }, body: { value: FONT } } } },
  }),
);
