import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { Unavailable } from '../failures';
import { MINUTE } from '../time';

/** Also bounds the wait for one of the pool's connections. */
export const CONNECT_MS = 10_000;
/** A connection that the network has dropped shows only by its silence. */
const ANSWER_MS = 2 * MINUTE;
/**
 * A broken connection; a server that is starting, stopping or has too many clients; a session that it has ended;
 * and a standby that was the primary a moment ago.
 */
const LOST = /^(08...|57P0.|53300|25P03|25006)$/;

function explain(error: unknown): unknown {
  const isRefusal = error instanceof pg.DatabaseError && !LOST.test(error.code ?? '');
  return isRefusal ? error : new Unavailable('The database', error);
}

/** PostgreSQL's text cannot hold a null character. An id with one is then simply not found. */
function storable(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value;
}

function lent(client: pg.PoolClient): PostgresPoolClient {
  let loss: Unavailable | undefined;
  async function query(text: string, values: unknown[]): Promise<pg.QueryResult> {
    // The rollback that follows would wait as long again, and hide the cause.
    if (loss) throw loss;
    try {
      return await client.query(text, values.map(storable));
    } catch (error) {
      const explained = explain(error);
      if (explained instanceof Unavailable) loss = explained;
      throw explained;
    }
  }
  return {
    // Kysely's type also has a form for cursors, which we do not use.
    query: query as unknown as PostgresPoolClient['query'],
    release: (isBroken?: boolean) => client.release(isBroken || loss !== undefined),
  };
}

export interface Connections extends PostgresPool {
  /** Runs SQL that may hold a whole transaction. After a failure its connection is not used again. */
  executeSql(text: string, values?: unknown[]): Promise<pg.QueryResult>;
}

/** A pool that outlives its server's restarts, and throws `Unavailable` meanwhile. */
export function connect(url: string, max: number): Connections {
  const types = new pg.TypeOverrides();
  // Counts and sizes stay far below 2⁵³.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'separatrix',
    max,
    types,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: ANSWER_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: MINUTE / 2,
  });
  // The pool drops a connection that breaks, and a query that needed it fails. Unheard, these would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const fail = (error: unknown): never => {
    throw explain(error);
  };
  return {
    connect: () => pool.connect().then(lent, fail),
    executeSql: (text, values) => pool.query(text, values).catch(fail),
    end: () => pool.end(),
  };
}
