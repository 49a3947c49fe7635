import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { ringsOf } from '../../src/engine/field';
import { loadInlineField } from '../../src/engine/fieldInline';
import { windingsOf } from '../../src/model/machine';
import { loadMachine } from '../../src/twins';
import { launchBrowser } from '../support/browser';

async function shaderScript(): Promise<string> {
  const lib = { entry: resolve('src/engine/fieldGpu.ts'), name: 'fieldGpu', formats: ['iife' as const] };
  const [bundle]: any = await build({ configFile: false, logLevel: 'warn', build: { lib, write: false } });
  return bundle.output[0].code;
}

test('the shader agrees with wasm within 1e-4 of the range', { timeout: 120_000 }, async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  // WebGPU needs a secure context, which a page from this machine is.
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end());
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.addScriptTag({ content: await shaderScript() });
  const wasm = await loadInlineField();

  for (const twin of ['isttok2024', 'd3d2024', 'iter']) {
    const { coils, domain } = await loadMachine(twin);
    const rings = ringsOf(coils.flatMap((coil, i) => windingsOf(coil, 1000 * Math.sin(3 * i + 1))));
    // From the axis to well past the coils, and through them.
    const side = 45;
    const r = Float32Array.from({ length: side ** 2 }, (_, i) => (1.5 * domain.r_max * (i % side)) / side);
    const z = r.map((_, i) => 3.2 * domain.z_max * (i / side ** 2 - 0.5));
    const shaded = await page.evaluate(
      async (arrays) => {
        const { GpuField, isSoftware } = (window as any).fieldGpu;
        const emulated = await navigator.gpu.requestAdapter({ forceFallbackAdapter: true });
        const kernel = await GpuField.on(await navigator.gpu.requestAdapter());
        return { isSoftware: isSoftware(emulated), ...(await kernel.evaluate(...arrays)) };
      },
      [rings, r, z],
    );
    expect(shaded.isSoftware).toBe(true);
    for (const [name, values] of Object.entries(wasm.evaluate(rings, r, z))) {
      const error = Math.max(...values.map((value, i) => Math.abs(value - shaded[name][i])));
      expect(error, `${twin} ${name}`).toBeLessThan(1e-4 * (Math.max(...values) - Math.min(...values)));
    }
  }
});
