import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { smtpMailer } from '../../src/api/mailer';
import { checkOriginForMail } from '../../src/api/origin';
import { readSettings } from '../../src/api/settings';
import { makeCertificate, withoutOpenssl } from '../support/certificate';
import { scratchFolder } from '../support/cli';
import { Client, registration } from '../support/client';
import { startServer } from '../support/server';
import { startSmtp } from '../support/smtp';

const { folder } = scratchFolder();

async function smtpWithLogin(options: object) {
  const logins: object[] = [];
  const smtp = await startSmtp({
    allowInsecureAuth: true,
    onAuth({ password }: any, { secure }: any, done: any) {
      logins.push({ password, secure });
      done(null, { user: 'me' });
    },
    ...options,
  });
  onTestFinished(() => smtp.stop());
  return { logins, url: smtp.url.replace('//', '//me:hush@') };
}

test('a server without STARTTLS gets no password, unless the address allows it', async () => {
  const { logins, url } = await smtpWithLogin({});
  const send = (url: string) =>
    smtpMailer(url, undefined, () => 'https://example.test').sendVerification('ada@example.test', 'token');
  await expect(send(url)).rejects.toThrow('STARTTLS');
  expect(logins).toEqual([]);
  await send(`${url}?requireTLS=false`);
  expect(logins).toEqual([{ password: 'hush', secure: false }]);
});

test('a server with STARTTLS gets the password inside it', async ({ skip }) => {
  skip(!!withoutOpenssl, withoutOpenssl);
  const { key, cert } = makeCertificate(folder, 'smtp', 'IP:127.0.0.1');
  const tls = { key: readFileSync(key), cert: readFileSync(cert), disabledCommands: [] };
  const { logins, url } = await smtpWithLogin(tls);
  const server = await startServer({ SMTP_URL: url, NODE_EXTRA_CA_CERTS: cert });
  onTestFinished(() => server.stop());
  await new Client(server.url).ok('POST /auth/user/', registration('Ada'));
  expect(logins).toEqual([{ password: 'hush', secure: true }]);
});

test('mail from a server that listens on every interface needs PUBLIC_URL', async () => {
  const SMTP_URL = 'smtp://mail.example.test';
  const check = (env: Record<string, string>) => () => checkOriginForMail(readSettings(env));
  for (const HOST of ['0.0.0.0', '::', '::0']) {
    expect(check({ HOST, SMTP_URL })).toThrow('Set PUBLIC_URL');
    expect(check({ HOST, SMTP_URL, PUBLIC_URL: 'https://example.test' })).not.toThrow();
    expect(check({ HOST })).not.toThrow();
  }
  expect(check({ HOST: '10.0.0.1', SMTP_URL })).not.toThrow();
  await expect(startServer({ HOST: '0.0.0.0', SMTP_URL })).rejects.toThrow(
    'links in mail would lead nowhere',
  );
});
