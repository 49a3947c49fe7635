// The outcomes are those of the table "SSL Mode Descriptions" in libpq's manual.
import { chmodSync, chownSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withSslMode } from '../../src/store/postgres/sslMode';
import { makeCertificate, withoutOpenssl } from '../support/certificate';
import { withoutEngines } from '../support/engines';
import { askPostgres, startPostgres } from '../support/engineServers';

test('each sslmode means what it does to psql', async ({ skip }) => {
  skip(!!(withoutEngines ?? withoutOpenssl), withoutEngines ?? withoutOpenssl);
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const outcome = (query: string) =>
    withSslMode(`${postgres.url}?${query}`)
      .then((url) => askPostgres(url, 'select ssl from pg_stat_ssl where pid = pg_backend_pid()'))
      .then(
        ([{ ssl }]) => (ssl ? 'tls' : 'plain'),
        () => 'refused',
      );
  async function outcomes(more = '') {
    const modes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
    return (await Promise.all(modes.map((mode) => outcome(`sslmode=${mode}${more}`)))).join(' ');
  }
  expect(await outcomes()).toBe('plain plain plain refused refused refused');

  const [{ data_directory: data }] = await askPostgres(postgres.url, 'show data_directory');
  async function serveAs(host: string) {
    const { key, cert } = makeCertificate(data, 'server', host);
    chmodSync(key, 0o600);
    chownSync(key, statSync(data).uid, statSync(data).gid);
    await postgres.crash(async () => {});
    return `&sslrootcert=${cert}`;
  }
  await askPostgres(postgres.url, 'alter system set ssl = on');
  const trusting = await serveAs('DNS:another.example.test');
  expect(await outcomes()).toBe('plain plain tls tls refused refused');
  expect(await outcomes(trusting)).toBe('plain plain tls tls tls refused');
  const stranger = makeCertificate(data, 'stranger', 'IP:127.0.0.1').cert;
  expect(await outcome(`sslmode=require&sslrootcert=${stranger}`)).toBe('refused');

  await serveAs('IP:127.0.0.1');
  writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
  await askPostgres(postgres.url, 'select pg_reload_conf()');
  await expect.poll(() => outcomes(trusting), { timeout: 60_000 }).toBe('refused tls tls tls tls tls');
});

test('a misspelt sslmode is named', async () => {
  await expect(withSslMode('postgres://db.example.test/a?sslmode=required')).rejects.toThrow(
    /sslmode must be one of .*, not "required"/,
  );
});
