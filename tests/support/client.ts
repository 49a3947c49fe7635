import { randomUUID } from 'node:crypto';
import { request as httpRequest, type ClientRequest } from 'node:http';
import { text } from 'node:stream/consumers';

export const PASSWORD = 'correct horse battery';

/** Whatever the server sent; the tests check its shape. */
type Json = any;

export interface Answer {
  status: number;
  headers: Headers;
  body: Json;
}

interface OpenCall {
  request: ClientRequest;
  answer: Promise<Omit<Answer, 'headers'>>;
}

/** A script that calls the API with fixed headers. */
export class Client {
  constructor(
    public url: string,
    public headers: Record<string, string> = {},
  ) {}

  /** Its session, if it has one, as a browser context takes it. */
  get cookies(): { name: string; value: string; url: string }[] {
    if (!this.headers.cookie) return [];
    const [name, value] = this.headers.cookie.split('=');
    return [{ name, value, url: this.url }];
  }

  with(headers: Record<string, string>): Client {
    return new Client(this.url, { ...this.headers, ...headers });
  }

  /** `route` is a method and a path. A string body is sent as it is, and JSON comes back parsed. */
  async call(route: string, body?: unknown): Promise<Answer> {
    const [method, path] = route.split(' ');
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      redirect: 'manual',
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...this.headers },
      body: isJson && typeof body !== 'string' ? JSON.stringify(body) : (body as BodyInit),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const hasJson = bytes.length > 0 && response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: hasJson ? JSON.parse(String(bytes)) : bytes,
    };
  }

  /** The body of a call that must succeed. */
  async ok(route: string, body?: unknown): Promise<Json> {
    const answer = await this.call(route, body);
    if (answer.status >= 300)
      throw new Error(`${route} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  upload(
    workspaceId: string,
    name: string,
    bytes: Uint8Array,
    fields?: Record<string, string>,
  ): Promise<Answer> {
    return this.call(`POST /workspaces/${workspaceId}/files/`, uploadForm(name, bytes, fields));
  }

  /** A call with a JSON body of this many bytes, which the caller writes to `request`. */
  beginCall(route: string, bytes: number): OpenCall {
    const call = this.open(route, { 'content-type': 'application/json', 'content-length': String(bytes) });
    call.request.flushHeaders();
    return call;
  }

  private open(route: string, headers: Record<string, string>): OpenCall {
    const [method, path] = route.split(' ');
    const request = httpRequest(this.url + path, { method, headers: { ...this.headers, ...headers } });
    const answer = new Promise<Omit<Answer, 'headers'>>((resolve, reject) => {
      request.on('error', reject).on('response', (response) => {
        text(response).then(
          (body) => resolve({ status: response.statusCode!, body: JSON.parse(body) }),
          reject,
        );
      });
    });
    answer.catch(() => {});
    return { request, answer };
  }

  /** An upload of unstated length, whose bytes the caller writes to `request` before calling `finish`. */
  beginUpload(
    workspaceId: string,
    name: string,
  ): { request: ClientRequest; finish(): Promise<Omit<Answer, 'headers'>> } {
    const boundary = randomUUID();
    const { request, answer } = this.open(`POST /workspaces/${workspaceId}/files/`, {
      'content-type': `multipart/form-data; boundary=${boundary}`,
    });
    const part = (disposition: string): string =>
      `--${boundary}\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n`;
    request.write(
      `${part('name="device_name"')}default\r\n${part(`name="original_file"; filename="${name}"`)}`,
    );
    return {
      request,
      finish() {
        request.end(`\r\n--${boundary}--\r\n`);
        return answer;
      },
    };
  }
}

export function uploadForm(
  name: string,
  bytes: Uint8Array,
  fields: Record<string, string> = { device_name: 'default' },
): FormData {
  const form = new FormData();
  form.set('original_file', new Blob([bytes as BlobPart]), name);
  for (const [field, value] of Object.entries(fields)) form.set(field, value);
  return form;
}

export function registration(
  name: string,
): Record<'email' | 'password' | 'first_name' | 'last_name' | 'organization', string> {
  const email = `${name.toLowerCase()}-${randomUUID().slice(0, 8)}@example.test`;
  return { email, password: PASSWORD, first_name: name, last_name: 'Tester', organization: 'Test lab' };
}

export async function logIn(url: string, email: string, password = PASSWORD): Promise<Client> {
  const { status, headers, body } = await new Client(url).call('POST /auth/login/', { email, password });
  if (status !== 200) throw new Error(`Logging in gave ${status}: ${JSON.stringify(body)}`);
  return new Client(url, { cookie: headers.get('set-cookie')!.split(';')[0] });
}

export type Person = Client & { id: string; email: string; workspaceId: string };

/** A new account, logged in, with the id of its first workspace. */
export async function signUp(url: string, name: string): Promise<Person> {
  const { id, email } = await new Client(url).ok('POST /auth/user/', registration(name));
  const client = await logIn(url, email);
  const { own } = await client.ok('GET /workspaces/');
  return Object.assign(client, { id, email, workspaceId: own[0].id });
}

export async function admit(owner: Client, workspaceId: string, guest: Client, role: string): Promise<void> {
  const { token } = await owner.ok(`POST /workspaces/${workspaceId}/collaborators/invitees/`, { role });
  await guest.ok(`POST /workspaces/collaborators/verify/?token=${token}`);
}
