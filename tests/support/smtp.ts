import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

function decodeQuotedPrintable(message: string) {
  return message.replaceAll('=\r\n', '').replaceAll('=3D', '=');
}

/** A real SMTP server on loopback that keeps what it receives. */
export async function startSmtp(options: object = {}) {
  const messages: { to: string[]; text: string }[] = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    ...options,
    onData(stream, session, done) {
      void text(stream).then((message) => {
        messages.push({
          to: session.envelope.rcptTo.map(({ address }) => address),
          text: decodeQuotedPrintable(message),
        });
        done();
      });
    },
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const messagesTo = (email: string) => messages.filter(({ to }) => to.includes(email));
  return {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    messagesTo,
    lastLinkTo: (email: string) => new URL(/^https?:\S+/m.exec(messagesTo(email).at(-1)!.text)![0]),
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
