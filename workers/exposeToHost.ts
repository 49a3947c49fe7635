import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';

/** For a worker in Node. */
export function exposeToHost(api: object): void {
  expose(api, nodeEndpoint(parentPort!));
}
