import { launchBrowser } from '../tests/support/browser';
import { residentBytes } from './upload';

export interface BareTab {
  /** Runs a function in the page. Its argument and result are JSON. */
  evaluate<Argument, Result>(
    work: (argument: Argument) => Result | Promise<Result>,
    argument: Argument,
  ): Promise<Result>;
  /** Of the tab's process, which also runs its workers, once the page's garbage is collected. */
  memory(): Promise<number>;
}

/** A tab that Playwright does not watch. Watching makes the tab keep every response, which would pass for a leak. */
export async function withBareTab<Result>(
  url: string,
  cookie: string,
  work: (tab: BareTab) => Promise<Result>,
): Promise<Result> {
  const browser = await launchBrowser();
  try {
    const session = await browser.newBrowserCDPSession();
    const { browserContextId } = await session.send('Target.createBrowserContext');
    const [name, value] = cookie.split('=');
    await session.send('Storage.setCookies', {
      browserContextId,
      cookies: [{ name, value, url: new URL(url).origin }],
    });
    const { targetId } = await session.send('Target.createTarget', {
      url: 'about:blank',
      browserContextId,
      width: 1280,
      height: 720,
      newWindow: true,
    });
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });

    let lastId = 0;
    const waiting = new Map<number, (reply: { result?: Record<string, unknown>; error?: unknown }) => void>();
    session.on('Target.receivedMessageFromTarget', ({ message }) => {
      const reply = JSON.parse(message);
      waiting.get(reply.id)?.(reply);
    });
    async function send(method: string, params: object): Promise<unknown> {
      const id = ++lastId;
      const replied = new Promise<{ result?: Record<string, unknown>; error?: unknown }>((resolve) =>
        waiting.set(id, resolve),
      );
      await session.send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id, method, params }),
      });
      const { result, error = result?.exceptionDetails } = await replied;
      if (error) throw new Error(`${method} failed: ${JSON.stringify(error)}`);
      return (result?.result as { value?: unknown } | undefined)?.value;
    }
    await send('Page.navigate', { url });

    return await work({
      evaluate: (task, argument) =>
        send('Runtime.evaluate', {
          expression: `(${task})(${JSON.stringify(argument)})`,
          awaitPromise: true,
          returnByValue: true,
        }) as Promise<never>,
      async memory() {
        await send('HeapProfiler.collectGarbage', {});
        const { processInfo } = await session.send('SystemInfo.getProcessInfo');
        return Math.max(
          ...processInfo
            .filter(({ type }) => type === 'renderer')
            .map(({ id }) => residentBytes(id, 'VmRSS')),
        );
      },
    });
  } finally {
    await browser.close();
  }
}
