import type { Compilable, CompiledQuery, QueryResult } from 'kysely';
import type { Database } from './tables';

/** No query holds this character, which PostgreSQL's text cannot store. */
const MARK = '\0';

/**
 * For a query that every step of a simulation makes: building it costs several times what running it does, so it
 * is built once for each dialect. `build` gets stand-ins for the values, and may only pass them on as they are.
 */
export function precompiled<Values extends object, Row>(
  build: (db: Database, values: Values) => Compilable<Row>,
): (db: Database, values: Values) => Promise<QueryResult<Row>> {
  const byDialect = new Map<unknown, CompiledQuery<Row>>();
  const standIns = new Proxy({}, { get: (_, name) => MARK + String(name) }) as Values;
  return (db, values) => {
    const dialect = db.getExecutor().adapter.constructor;
    const query = byDialect.get(dialect) ?? build(db, standIns).compile();
    byDialect.set(dialect, query);
    const parameters = query.parameters.map((value) =>
      typeof value === 'string' && value.startsWith(MARK) ? values[value.slice(1) as keyof Values] : value,
    );
    return db.executeQuery({ ...query, parameters });
  };
}
