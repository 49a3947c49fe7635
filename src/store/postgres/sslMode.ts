// With `uselibpqcompat`, pg reads four values of `sslmode` as psql does. The two that try both ways are settled here.
import pg from 'pg';
import { CONNECT_MS } from './connections';

/** What each mode tries, in order. */
const TRIES: Partial<Record<string, string[]>> = {
  disable: ['disable'],
  allow: ['disable', 'require'],
  prefer: ['require', 'disable'],
  require: ['require'],
  'verify-ca': ['verify-ca'],
  'verify-full': ['verify-full'],
};
/** PostgreSQL's code where pg_hba.conf has no line for this kind of connection. */
const NOT_ADMITTED = '28000';

/** An outage or a wrong password is no reason to try the other way. */
async function isRefused(connectionString: string): Promise<boolean> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_MS }).on(
    'error',
    () => {},
  );
  try {
    await client.connect();
    return false;
  } catch (error) {
    const { code, message } = error as pg.DatabaseError;
    return code === NOT_ADMITTED || message === 'The server does not support SSL connections';
  } finally {
    await client.end();
  }
}

/** The address that makes pg do what psql would do with this one. */
export async function withSslMode(address: string): Promise<string> {
  const url = new URL(address);
  const query = url.searchParams;
  const usesSystemRoots = query.get('sslrootcert') === 'system';
  const mode = query.get('sslmode') || process.env.PGSSLMODE || (usesSystemRoots && 'verify-full');
  if (!mode) return address;
  const tries = TRIES[mode];
  if (!tries) throw new Error(`sslmode must be one of ${Object.keys(TRIES).join(', ')}, not "${mode}".`);
  if (usesSystemRoots && mode !== 'verify-full')
    throw new Error('sslrootcert=system needs sslmode=verify-full.');
  if (mode === 'verify-ca' && !query.get('sslrootcert'))
    throw new Error('sslmode=verify-ca needs sslrootcert=FILE.');

  if (usesSystemRoots) query.delete('sslrootcert');
  query.set('uselibpqcompat', 'true');
  const [first, second] = tries.map((each) => (query.set('sslmode', each), url.href));
  return second && (await isRefused(first)) ? second : first;
}
