import { SOFTWARE_RENDERER, type Adapter, type Hardware } from '../../../model/platform/benchmark';
import { webGlAdapter } from '../plots';

interface ClientHints {
  getHighEntropyValues(hints: string[]): Promise<{ platform: string; architecture?: string }>;
}

async function webGpuAdapter(): Promise<Adapter | null> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  if (!adapter) return null;
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = description || `${vendor} ${architecture}`.trim() || 'An adapter that gives no name';
  return { name, isSoftware: isFallbackAdapter || SOFTWARE_RENDERER.test(name) };
}

/** Edge and Chrome also call themselves by the names after theirs. */
function browserName(): string {
  const match = ['Firefox', 'Edg', 'Chrome', 'Version']
    .map((name) => new RegExp(`(${name})/(\\d+)`).exec(navigator.userAgent))
    .find(Boolean);
  if (!match) return navigator.userAgent;
  return `${{ Edg: 'Edge', Version: 'Safari' }[match[1]] ?? match[1]} ${match[2]}`;
}

export async function readHardware(): Promise<Omit<Hardware, 'processor'>> {
  const hints = await (navigator as { userAgentData?: ClientHints }).userAgentData
    ?.getHighEntropyValues(['architecture'])
    .catch(() => undefined);
  return {
    threads: navigator.hardwareConcurrency,
    platform: hints?.platform ? `${hints.platform} ${hints.architecture ?? ''}`.trim() : navigator.platform,
    browser: browserName(),
    pixelRatio: devicePixelRatio,
    webGl: await webGlAdapter(),
    webGpu: await webGpuAdapter(),
  };
}
