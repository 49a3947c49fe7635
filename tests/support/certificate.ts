import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const withoutOpenssl =
  spawnSync('openssl', ['version']).status === 0 ? undefined : 'needs the program openssl';

/** Writes a self-signed certificate for this name, and returns the paths. */
export function makeCertificate(folder: string, name: string, host: string) {
  const [key, cert] = ['key', 'crt'].map((extension) => join(folder, `${name}.${extension}`));
  const subject = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=${host}`];
  const kind = ['-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
  execFileSync('openssl', ['req', ...kind, ...subject, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return { key, cert };
}
