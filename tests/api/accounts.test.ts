import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Client, logIn, PASSWORD, registration, signUp } from '../support/client';
import { enginesFor } from '../support/engines';
import { newDataDir, startRunner, startServer, type TestServer } from '../support/server';
import { startSmtp } from '../support/smtp';
import { databaseContent, query } from '../support/stored';

const NEW_PASSWORD = 'another long phrase';

async function serverForTest(env: Record<string, string>) {
  const server = await startServer(env);
  onTestFinished(() => server.stop());
  return server;
}

describe('without mail', async () => {
  const DATA_DIR = newDataDir();
  const engines = await enginesFor(DATA_DIR);
  let server: TestServer;
  let anonymous: Client;
  beforeAll(async () => {
    server = await startServer({ DATA_DIR });
    anonymous = new Client(server.url);
  });
  afterAll(async () => {
    await server.stop();
    rmSync(DATA_DIR, { recursive: true });
  });

  const resetPassword = (args: string[], input = '') =>
    spawnSync(process.execPath, ['bin/separatrix.js', 'reset-password', ...args], {
      env: { DATA_DIR, ...engines },
      input,
      encoding: 'utf8',
    });

  test('an account is active at once, has a workspace, and its session survives a restart until log-out', async () => {
    const { password, ...person } = registration('Owner');
    const created = await anonymous.call('POST /auth/user/', {
      ...person,
      password,
      email: ` ${person.email.toUpperCase()} `,
    });
    expect([created.status, created.body]).toEqual([
      201,
      { ...person, id: expect.any(String), verification_required: false },
    ]);

    const cookie = (await anonymous.call('POST /auth/login/', { email: person.email, password })).headers.get(
      'set-cookie',
    )!;
    expect(cookie.split('; ')).toEqual(
      expect.arrayContaining(['HttpOnly', 'SameSite=Lax', 'Max-Age=2592000']),
    );

    await server.stop();
    server = await startServer({ DATA_DIR });
    anonymous = new Client(server.url);
    const user = anonymous.with({ cookie: cookie.split(';')[0] });
    expect(await user.ok('GET /auth/user/')).toEqual({ ...person, id: created.body.id });
    expect((await user.ok('GET /workspaces/')).own).toMatchObject([{ role: 'OWNER', access: 'PRIVATE' }]);
    await user.ok('POST /auth/logout/');
    expect((await user.call('GET /auth/user/')).status).toBe(403);
  });

  test('bad registrations name every field at fault', async () => {
    const { body } = await anonymous.call('POST /auth/user/', {
      email: 'a@b\nBcc: c@d',
      password: 'short',
      last_name: 7,
    });
    expect(body).toEqual({
      type: 'validation_error',
      errors: [
        { code: 'invalid', attr: 'email', detail: 'Enter a valid e-mail address' },
        { code: 'invalid', attr: 'password', detail: 'Password must be at least 8 characters long' },
        { code: 'required', attr: 'first_name', detail: 'First name is required' },
        { code: 'invalid', attr: 'last_name', detail: 'Last name must be text' },
      ],
    });
    const twin = registration('Twin');
    const answers = await Promise.all([1, 2].map(() => anonymous.call('POST /auth/user/', twin)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 400]);
  });

  test('no password, session, key or invite token is stored as it was given', async () => {
    const owner = await signUp(server.url, 'Owner');
    const { key } = await owner.ok(`POST /workspaces/${owner.workspaceId}/api_keys/`, { alias: 'Script' });
    const { token } = await owner.ok(`POST /workspaces/${owner.workspaceId}/collaborators/invitees/`, {
      role: 'VIEWER',
    });
    const stored = await databaseContent(DATA_DIR);
    expect([owner.email, 'scrypt$'].filter((text) => stored.includes(text))).toHaveLength(2);
    expect(
      [PASSWORD, key.slice(4), token, owner.headers.cookie.split('=')[1]].filter((text) =>
        stored.includes(text),
      ),
    ).toEqual([]);
  });

  test('a session ends when it expires', async () => {
    const user = await signUp(server.url, 'Sleeper');
    await query(DATA_DIR, "update user_tokens set expires_at = '2000' where user_id = ?", user.id);
    expect((await user.call('GET /auth/user/')).status).toBe(403);
  });

  test('ten wrong passwords, even at once, close the log-in for that account only, and for a while only', async () => {
    const [target, other] = await Promise.all([signUp(server.url, 'Target'), signUp(server.url, 'Other')]);
    const guesses = await Promise.all(
      Array.from({ length: 14 }, (_, guess) =>
        anonymous
          .with({ 'x-forwarded-for': `10.0.0.${guess}` })
          .call('POST /auth/login/', { email: target.email, password: `guess ${guess}` }),
      ),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([
      ...Array(10).fill(400),
      ...Array(4).fill(429),
    ]);

    const right = await anonymous.call('POST /auth/login/', { email: target.email, password: PASSWORD });
    expect(right.status).toBe(429);
    expect(Number(right.headers.get('retry-after'))).toBeGreaterThan(0);
    await logIn(server.url, other.email);
    await query(DATA_DIR, "update rate_counters set resets_at = '2000'");
    await logIn(server.url, target.email);
  });

  test('writes from another origin are refused; our own pages and scripts may write', async () => {
    const owner = await signUp(server.url, 'Owner');
    const create = async (headers: Record<string, string>) =>
      (await owner.with(headers).call('POST /workspaces/', { name: JSON.stringify(headers) })).status;
    for (const origin of ['https://elsewhere.test', 'null', 'http://127.0.0.1:1'])
      expect(await create({ origin })).toBe(403);
    expect([await create({ origin: server.url }), await create({})]).toEqual([201, 201]);
    expect((await owner.ok('GET /workspaces/')).own).toHaveLength(3);
  });

  test('changing the password needs the old one and ends the other sessions', async () => {
    const here = await signUp(server.url, 'Owner');
    const elsewhere = await logIn(server.url, here.email);
    const change = (current_password: string) =>
      here.call('POST /auth/password/', { current_password, password: NEW_PASSWORD });
    expect((await change('not it')).body.errors[0].attr).toBe('current_password');
    const cookie = (await change(PASSWORD)).headers.get('set-cookie')!.split(';')[0];
    expect((await here.with({ cookie }).call('GET /auth/user/')).status).toBe(200);
    expect((await elsewhere.call('GET /auth/user/')).status).toBe(403);
    await logIn(server.url, here.email, NEW_PASSWORD);
  });

  test('the command line resets a password while the server runs', async () => {
    const user = await signUp(server.url, 'Forgetful');
    expect(
      (await anonymous.call('POST /auth/password_reset/', { email: user.email })).body.errors[0].code,
    ).toBe('mail_not_configured');

    await logIn(server.url, user.email, resetPassword([user.email]).stdout.trim().split(' ').at(-1));
    expect((await user.call('GET /auth/user/')).status).toBe(403);
    resetPassword([user.email, '--password-stdin'], `${NEW_PASSWORD}\n`);
    await logIn(server.url, user.email, NEW_PASSWORD);
    expect(resetPassword(['nobody@example.test'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No account'),
    });
  });
});

test('with REGISTRATION=invite, each account after the first uses up an invite', async () => {
  const { url } = await serverForTest({ REGISTRATION: 'invite' });
  const owner = await signUp(url, 'Owner');
  const register = (invite?: string) =>
    new Client(url).call('POST /auth/user/', { ...registration('Guest'), invite });
  expect((await register()).status).toBe(403);
  expect((await register('made-up')).body.errors[0].attr).toBe('invite');

  const { token } = await owner.ok(`POST /workspaces/${owner.workspaceId}/collaborators/invitees/`, {
    role: 'EDITOR',
  });
  const answers = await Promise.all([register(token), register(token)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 400]);
  const guest = await logIn(url, answers.find(({ status }) => status === 201)!.body.email);
  expect((await guest.ok('GET /workspaces/')).guest).toMatchObject([
    { id: owner.workspaceId, role: 'EDITOR' },
  ]);
});

test('with SMTP, the address is confirmed and the password reset by mail', async () => {
  const smtp = await startSmtp();
  const PUBLIC_URL = 'https://lab.example.test';
  const server = await serverForTest({ SMTP_URL: smtp.url, PUBLIC_URL });
  const anonymous = new Client(server.url, { origin: PUBLIC_URL });
  const person = { ...registration('Mailed'), first_name: '<b>Visit elsewhere.test</b>' };
  const { email } = person;

  expect(await anonymous.ok('POST /auth/user/', person)).toMatchObject({ verification_required: true });
  expect((await anonymous.call('POST /auth/login/', person)).body.errors[0].code).toBe('email_not_verified');
  expect(smtp.messagesTo(email)[0].text).not.toContain('elsewhere');
  await anonymous.ok('POST /auth/verify/resend/', { email });
  const confirmation = smtp.lastLinkTo(email);
  expect([smtp.messagesTo(email).length, confirmation.origin]).toEqual([2, PUBLIC_URL]);

  const reset = (link: URL) =>
    anonymous.call('POST /auth/password-reset/confirm', {
      token: link.searchParams.get('token'),
      password: NEW_PASSWORD,
    });
  expect((await reset(confirmation)).status).toBe(400);
  for (let repeat = 0; repeat < 2; repeat++) await anonymous.ok(`POST /auth/verify/${confirmation.search}`);
  expect((await anonymous.call('POST /auth/login/', person)).headers.get('set-cookie')).toContain('Secure');
  const session = await logIn(server.url, email);

  await anonymous.ok('POST /auth/password_reset/', { email: 'nobody@example.test' });
  expect(smtp.messagesTo('nobody@example.test')).toEqual([]);
  await anonymous.ok('POST /auth/password_reset/', { email });
  const link = smtp.lastLinkTo(email);
  expect([(await reset(link)).status, (await reset(link)).status]).toEqual([204, 400]);
  expect((await session.call('GET /auth/user/')).status).toBe(403);
  await logIn(server.url, email, NEW_PASSWORD);

  const flood = await Promise.all(
    Array.from({ length: 4 }, () => anonymous.call('POST /auth/password_reset/', { email })),
  );
  expect(flood.map(({ status }) => status).sort()).toEqual([204, 204, 204, 429]);

  await smtp.stop();
  const unsent = await anonymous.call('POST /auth/user/', registration('Unlucky'));
  expect([unsent.status, unsent.body.errors[0].code]).toEqual([503, 'mail_failed']);
});

test('a server that cannot start says why', async () => {
  const DATA_DIR = newDataDir();
  onTestFinished(() => rmSync(DATA_DIR, { recursive: true }));
  const running = await serverForTest({ DATA_DIR });
  const port = new URL(running.url).port;
  await expect(startServer({ PORT: port })).rejects.toThrow(`Port ${port} is already in use`);
  await expect(startServer({ PORT: 'eighty', REGISTRATION: 'closed' })).rejects.toThrow(
    /PORT must be .*"eighty".*\nREGISTRATION must be/,
  );
  await expect(startServer({ DATA_DIR: 'package.json' })).rejects.toThrow(/DATA_DIR .* cannot be used/);

  const { dataDir } = running;
  await running.stop();
  await query(dataDir, "insert into kysely_migration values ('999-future', '2999')");
  // A start would tidy this away.
  await query(dataDir, "insert into rate_counters values ('expired', 1, '2000')");
  const before = await databaseContent(dataDir);
  await expect(startServer({ DATA_DIR: dataDir })).rejects.toThrow('written by a newer release');
  await expect(startRunner({ DATA_DIR: dataDir })).rejects.toThrow('written by a newer release');
  expect(await query(dataDir, 'select key_hash from rate_counters')).toEqual([{ key_hash: 'expired' }]);
  expect((await databaseContent(dataDir)).equals(before)).toBe(true);
});
