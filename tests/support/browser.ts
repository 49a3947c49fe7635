import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/chromium.js';

export function launchBrowser(args: string[] = []) {
  return chromium.launch({
    executablePath: findChromium(),
    // CHROMIUM_ARGS can give it a GPU, which it does not use unasked when headless.
    // Machines without a GPU draw in software, which Chromium no longer falls back to unasked.
    args: [
      '--enable-unsafe-swiftshader',
      '--enable-unsafe-webgpu',
      ...args,
      ...(process.env.CHROMIUM_ARGS?.split(' ') ?? []),
    ],
  });
}
