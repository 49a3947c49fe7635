import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Command } from 'commander';

export function resetPasswordCommand(): Command {
  return new Command('reset-password')
    .description('give an account a new password and end its sessions')
    .argument('<email>', "the account's e-mail address")
    .option('--password-stdin', 'read the password from standard input instead of making one up')
    .action(async (email: string, { passwordStdin }: { passwordStdin?: boolean }) => {
      const password = passwordStdin
        ? (await text(process.stdin)).replace(/\r?\n$/, '')
        : randomBytes(12).toString('base64url');
      const { setPassword } = await import('./setPassword');
      await setPassword(email, password);
      console.log(
        passwordStdin ? `The password of ${email} is changed.` : `New password for ${email}: ${password}`,
      );
    });
}
