import { pino, stdTimeFunctions, type Logger } from 'pino';
import { errorReporter } from './errorReports';
import type { Settings } from './settings';

/** Passwords in addresses, and the tokens of invites and resets. */
const SECRETS = /(?<=:\/\/[^\s/:@"]{0,200}:)[^\s/"\\]+(?=@)|(?<=[?&](?:token|invite)=)[^\s&"\\]+/g;

/** A library's error can carry a row, a request or its credentials in other fields, so only these are kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return { type: name, code, message, stack, cause: cause instanceof Error ? cause.message : undefined };
}

/** JSON lines on standard error. Errors also go to `ERROR_REPORT_URL`. */
export function createLog({ LOG_LEVEL, ERROR_REPORT_URL }: Settings, release: string): Logger {
  const report =
    ERROR_REPORT_URL &&
    errorReporter(ERROR_REPORT_URL, release, (reason) =>
      log.warn({ reason }, 'An error report was not delivered'),
    );
  const log: Logger = pino(
    {
      level: LOG_LEVEL,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError, req: () => undefined, res: () => undefined },
    },
    {
      write(raw) {
        const line = raw.replace(SECRETS, '***');
        // The command line guards the console against characters that steer a terminal.
        console.error(line.trimEnd());
        if (report && line.startsWith('{"level":"error"')) report(JSON.parse(line));
      },
    },
  );
  return log;
}
