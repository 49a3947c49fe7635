import { withSettings } from '../src/design/replica';
import { EMPTY_DRAWING, newShape, type Drawing, type Position } from '../src/model/replica/drawing';
import { exportDrawing } from '../src/model/replica/file';
import { launchBrowser } from '../tests/support/browser';
import { openBuilder } from '../tests/support/builder';
import { signUp } from '../tests/support/client';
import { startServer } from '../tests/support/server';
import { longestTask } from './longestTask';

const SHAPES = 500;
const MOVES = 40;
/** How long to go on listening after the release, for the checks and the inspector [ms]. */
const AFTERMATH = 1000;

/** A limiter and a vessel, inside rings of sensors, plates and coils. The first coil lies at R = 5.5 m, Z = 0. */
function crowdedMachine(): Drawing {
  const ring = (count: number, radius: number): Position[] =>
    Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * i) / count;
      return { x: 3000 + radius * Math.cos(angle), y: 1.5 * radius * Math.sin(angle) };
    });
  const square = ({ x, y }: Position, half: number): Position[] =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([i, j]) => ({ x: x + i * half, y: y + j * half }));
  const shapes = [
    newShape('limiter', ring(100, 1500)),
    newShape('vessel', ring(100, 1800)),
    ...ring(60, 2500).map((at, i) =>
      withSettings(newShape('coil', square(at, 80), { name: `PF${i + 1}`, turns: 20 }), {
        current: i % 3 ? 1000 : -1000,
      }),
    ),
    ...ring(240, 2100).map((at) => newShape('passive', square(at, 20))),
    ...ring(100, 1600).map((at) => newShape('probe', [at, { x: at.x, y: at.y + 80 }])),
  ];
  const loops = ring(SHAPES - shapes.length, 1950).map((at) => newShape('loop', [at]));
  return { ...EMPTY_DRAWING, shapes: [...shapes, ...loops] };
}

/** From the press to a second after the release, with the field map redrawing. It needs the built server and web app. */
export async function benchBuilderDrag(): Promise<string> {
  const server = await startServer();
  const browser = await launchBrowser();
  try {
    const user = await signUp(server.url, 'Bench');
    const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    await page.context().addCookies(user.cookies);
    const builder = await openBuilder(page, user.workspaceId);
    await builder.importFile(JSON.stringify(exportDrawing(crowdedMachine())));
    await builder
      .shapes()
      .nth(SHAPES - 1)
      .waitFor({ state: 'attached' });

    await page.getByText('Poloidal field of the coils').waitFor();

    async function timeDrag(what: string, from: number, to: number): Promise<string> {
      const coil = builder.shapes('[data-element=coil]').first();
      await builder.problems();
      await page.waitForTimeout(AFTERMATH);
      const before = await coil.getAttribute('d');
      const { wall, cpu } = await longestTask(page, async () => {
        await builder.beginDrag([from, 0], [to, 0], MOVES);
        await page.mouse.up();
        // The inspector follows the release. A locator's search for it would be a long task itself.
        await page.waitForFunction(() => document.querySelector('[role=slider]'), null, { polling: 100 });
        await page.waitForTimeout(AFTERMATH);
      });
      if ((await coil.getAttribute('d')) === before) throw new Error(`The drag of ${what} moved nothing.`);
      return `| ${what} | ${[wall, cpu].map((ms) => `${ms.toFixed(0)} ms`).join(' | ')} |`;
    }

    const rows = [await timeDrag('One coil', 5500, 7000)];
    await page.keyboard.press('Control+a');
    rows.push(await timeDrag(`All ${SHAPES} shapes`, 6960, 6000));
    const header = `| Dragging in a drawing of ${SHAPES} shapes | Longest main-thread task | Most CPU time in one |`;
    return [header, '| --- | --: | --: |', ...rows].join('\n');
  } finally {
    await browser.close();
    await server.stop();
  }
}
