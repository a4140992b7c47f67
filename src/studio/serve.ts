import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { type RunningServer, serveLoopback } from '../io/loopback.ts';
import { SITE } from './site.ts';

/** Serves the built studio's files, and nothing else: all teaching happens in the browser. */
export function serveStudio(port: number): Promise<RunningServer> {
  const app = new Hono().get('*', (context, next) => {
    // The page names its scripts by their content, so a stale page would ask for ones that are gone.
    context.header('Cache-Control', 'no-cache');
    return next();
  });
  return serveLoopback(app.get('*', serveStatic({ root: SITE })), port);
}
