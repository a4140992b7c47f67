import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import type { Hono } from 'hono';
import { InputError } from '../base/errors.ts';
import { asInputError } from './system-errors.ts';

export interface RunningServer {
  /** Such as `http://127.0.0.1:8000`. */
  readonly url: string;
  close(): Promise<void>;
}

const ADDRESS = '127.0.0.1';
/** Timers run before sockets are read, so after one slow request a timeout would cut off every client that waited. */
const NO_TIMEOUTS = { keepAliveTimeout: 0, headersTimeout: 0, requestTimeout: 0 };
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Serves an app to this computer alone, and refuses other sites' pages. Port 0 takes any free port. */
export function serveLoopback(app: Pick<Hono, 'fetch'>, port: number): Promise<RunningServer> {
  const fetch: Hono['fetch'] = (request, ...rest) => {
    const refusal = refusalOf(request.headers);
    return refusal ? Response.json({ errors: [refusal] }, { status: 403 }) : app.fetch(request, ...rest);
  };
  return new Promise((resolve, reject) => {
    const server = serve({ fetch, port, hostname: ADDRESS, serverOptions: NO_TIMEOUTS }, (address: AddressInfo) => {
      resolve({ url: `http://${ADDRESS}:${address.port}`, close });
    }) as Server;
    const close = (): Promise<void> => new Promise((closed) => server.close(() => closed()).closeAllConnections());
    server.on('error', (error) => {
      const { message } = asInputError(error) as Error;
      reject(new InputError(`port ${port}: ${message}. Choose another with --port`));
    });
  });
}

/** A page from elsewhere shows in Origin, or, if its own name was pointed at this computer, in Host. */
function refusalOf(headers: Headers): string | undefined {
  const host = headers.get('host') ?? '';
  const origin = headers.get('origin');
  if (!OWN_HOST.test(host)) return `this server answers only as ${ADDRESS} or localhost`;
  if (origin !== null && origin !== `http://${host}`) return 'pages from other sites may not use this server';
  return undefined;
}
