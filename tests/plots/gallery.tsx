// A page on which tests show the app's own plot components with data whose picture is known.
import '@fontsource-variable/inter/index.css';
import { ChakraProvider } from '@chakra-ui/react';
import { QueryClientProvider } from '@tanstack/react-query';
import { ThemeProvider } from 'next-themes';
import { createRoot } from 'react-dom/client';
import { queryClient } from '../../src/web/api/queryClient';
import { ImageExportDialog } from '../../src/web/features/image-export';
import { CrossSection, LayeredPlot, Plot, WebGlNotice } from '../../src/web/features/plots';
import { system } from '../../src/web/shell/theme';
import { Toasts } from '../../src/web/ui/Toasts';

const COMPONENTS: any = { Plot, LayeredPlot, CrossSection, ImageExportDialog };
const root = createRoot(document.getElementById('root')!);

const axis = (first: number, last: number, count: number) =>
  Float64Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));

Object.assign(window, {
  axis,
  sample: (x: number[], y: number[], value: (x: number, y: number) => number) => ({
    x,
    y,
    values: Float32Array.from({ length: x.length * y.length }, (_, node) =>
      value(x[node % x.length], y[Math.floor(node / x.length)]),
    ),
  }),
  show: (cards: any[], width = 600, height = 400) =>
    root.render(
      <ChakraProvider value={system}>
        <ThemeProvider attribute="class" scriptProps={{ type: 'text/plain' }}>
          <QueryClientProvider client={queryClient}>
            {cards.some(({ as }) => as === 'LayeredPlot') && <WebGlNotice />}
            <main style={{ display: 'flex', flexWrap: 'wrap', background: 'var(--chakra-colors-bg-panel)' }}>
              {cards.map(({ as = 'Plot', ...props }, i) => {
                const Component = COMPONENTS[as];
                return (
                  <div key={i} data-card={i} style={{ position: 'relative', width, height }}>
                    <Component label={`Card ${i}`} {...props} />
                  </div>
                );
              })}
            </main>
            <Toasts />
          </QueryClientProvider>
        </ThemeProvider>
      </ChakraProvider>,
    ),
});
