import { createTransport } from 'nodemailer';

export interface Mailer {
  sendVerification(to: string, token: string): Promise<void>;
  sendPasswordReset(to: string, token: string): Promise<void>;
}

const TIMEOUT_MS = 15_000;

/** The messages hold nothing that a user typed, so nobody can send words of their own in our name. */
export function smtpMailer(url: string, from: string | undefined, origin: () => string): Mailer {
  const { username, password } = new URL(url);
  const transport = createTransport({
    url,
    // Otherwise the password goes out in the clear wherever the offer of STARTTLS is missing, or was removed on the way.
    requireTLS: Boolean(username || password),
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });

  async function send(to: string, subject: string, paragraphs: string[]): Promise<void> {
    await transport.sendMail({
      from: from ?? { name: 'Separatrix', address: `separatrix@${new URL(origin()).hostname}` },
      to: { name: '', address: to },
      subject,
      text: `${paragraphs.join('\n\n')}\n`,
    });
  }

  return {
    sendVerification: (to, token) =>
      send(to, 'Confirm your e-mail address for Separatrix', [
        'Open this link within three days to finish creating your account:',
        `${origin()}/app/verify?token=${token}`,
        'If you did not register, ignore this message.',
      ]),
    sendPasswordReset: (to, token) =>
      send(to, 'Reset your Separatrix password', [
        'Open this link within an hour to choose a new password:',
        `${origin()}/app/reset-password?token=${token}`,
        'If you did not ask for it, ignore this message. Your password stays as it is.',
      ]),
  };
}
