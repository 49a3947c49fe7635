import { createSystem, defaultConfig, defineConfig } from '@chakra-ui/react';

const FONT = "'Inter Variable', system-ui, sans-serif";
/** A shadow cannot set a panel off from a dark page. */
const EDGE = { _dark: { borderWidth: '1px', borderColor: 'border.emphasized' } };
const QUICK_CONTENT = {
  content: { ...EDGE, _open: { animationDuration: 'menu' }, _closed: { animationDuration: 'menu' } },
};

function byMode(light: string, dark: string): { value: Record<'_light' | '_dark', string> } {
  const token = (name: string): string => (name.startsWith('#') ? name : `{colors.${name}}`);
  return { value: { _light: token(light), _dark: token(dark) } };
}

// Chakra sets some thirty variables on every element, which makes each restyle several times as slow. Inheriting
// them gives the same values.
const { '*': inherited, ...globalCss } = defaultConfig.globalCss!;

// Chakra's own scales already give type of 12 to 20 px (xs to xl), spacing of 4, 8, 16, 24, 32 and 40 px
// (1, 2, 4, 6, 8, 10), and drawers that open on the right and close on Escape or a click outside.
export const system = createSystem(
  { ...defaultConfig, globalCss },
  defineConfig({
    globalCss: {
      html: { ...inherited, colorPalette: 'brand' },
      body: { fontSize: 'sm', fontVariantNumeric: 'tabular-nums' },
    },
    theme: {
      breakpoints: { sm: '40rem', md: '48rem', lg: '64rem', xl: '80rem', '2xl': '96rem' },
      tokens: {
        fonts: { heading: { value: FONT }, body: { value: FONT } },
        durations: { menu: { value: '75ms' } },
        sizes: { topBar: { value: '3.5rem' }, sideNav: { value: '7rem' } },
        colors: {
          // Shade 500 is the primary, and dark enough to carry white text.
          brand: {
            50: { value: '#eff5ff' },
            100: { value: '#dbe8fe' },
            200: { value: '#bfd5fe' },
            300: { value: '#93b8fd' },
            400: { value: '#5b8ff7' },
            500: { value: '#2563eb' },
            600: { value: '#1d4ed8' },
            700: { value: '#1e40af' },
            800: { value: '#1c3272' },
            900: { value: '#16244b' },
            950: { value: '#101a33' },
          },
        },
      },
      semanticTokens: {
        colors: {
          brand: {
            solid: byMode('brand.500', 'brand.500'),
            contrast: byMode('white', 'white'),
            fg: byMode('brand.600', 'brand.300'),
            subtle: byMode('brand.50', 'brand.950'),
            muted: byMode('brand.100', 'brand.900'),
            emphasized: byMode('brand.200', 'brand.800'),
            border: byMode('brand.200', 'brand.800'),
            focusRing: byMode('brand.500', 'brand.400'),
          },
          bg: { page: byMode('gray.50', 'black') },
          // Chakra's shades for these two fall short of the contrast that small text needs.
          fg: { error: byMode('#b91c1c', 'red.400') },
          green: { solid: byMode('green.700', 'green.700') },
        },
      },
      recipes: {
        heading: { base: { fontWeight: 'bold' } },
        // Chakra lightens a button under the pointer, which takes its white text below that contrast too.
        button: {
          variants: {
            variant: { solid: { _hover: { bg: 'colorPalette.solid', filter: 'brightness(0.92)' } } },
          },
        },
      },
      slotRecipes: {
        menu: { slots: [], base: { ...QUICK_CONTENT, item: { '@media (pointer: coarse)': { minH: '10' } } } },
        combobox: { slots: [], base: QUICK_CONTENT },
        popover: { slots: [], base: QUICK_CONTENT },
        dialog: { slots: [], base: { content: EDGE, title: { fontWeight: 'bold' } } },
      },
    },
  }),
);
