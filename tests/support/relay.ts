import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** Passes connections on to one of the test's own servers, as a network that can fail. */
export async function startRelay(target: string) {
  const { hostname, port } = new URL(target);
  const sockets = new Set<Socket>();
  let cutsAt: ((sent: Buffer) => boolean) | undefined;
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  const server = createServer((near) => {
    const far = connect(Number(port), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => {}).on('close', () => (sockets.delete(from), to.end()));
    }
    near.on('data', (sent) => cutsAt?.(sent) && near.destroy());
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = Object.assign(new URL(target), { port: (server.address() as AddressInfo).port });
  return {
    url: url.href,
    /** What the client sends still arrives, but where `when` holds it gets no answer. */
    cut: (when: (sent: Buffer) => boolean) => void (cutsAt = when),
    mend: () => void (cutsAt = undefined),
    stop: () => (dropAll(), once(server.close(), 'close')),
  };
}
