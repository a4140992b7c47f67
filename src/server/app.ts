import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { at, InputError } from '../base/errors.ts';
import { checkJsonSize } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { decodeText } from '../base/text.ts';
import { createEndpoints, type ServerOptions } from './endpoints.ts';
import { describeApi } from './openapi.ts';

/** The HTTP API. Bodies are read as JSON whatever their content type says, since `curl -d` says otherwise. */
export function createApp(options: ServerOptions): Hono {
  const app = new Hono({ strict: false });
  const endpoints = createEndpoints(options);
  const paths = endpoints.map(({ name }) => `/${name}/`).join(', ');
  const onError = async ({ req }: Context): Promise<never> => {
    // If the connection closed while the client still sent, it would see a broken pipe and not this message.
    const { body } = req.raw;
    if (req.header('connection') === 'close' && !body?.locked) await body?.pipeTo(new WritableStream());
    throw new HTTPException(413, { message: `the body is over the limit of ${LIMITS.requestBytes / 2 ** 20} MB` });
  };

  const limitStream = bodyLimit({ maxSize: LIMITS.requestBytes, onError });
  // The library opens the body as a web stream, which costs more than the rest of a usual request.
  const limit: MiddlewareHandler = (context, next) =>
    Number(context.req.header('content-length')) <= LIMITS.requestBytes ? next() : limitStream(context, next);

  app.on('GET', ['/', '/openapi.json'], (context) => context.json(describeApi(endpoints)));
  for (const { name, handle } of endpoints) {
    app.post(`/${name}`, limit, async (context) => {
      const bytes = new Uint8Array(await context.req.arrayBuffer());
      const body = at('the body', () => decodeText(bytes));
      at('the body', () => checkJsonSize(body));
      return context.body(handle(body), 200, { 'content-type': 'application/json' });
    });
    app.all(`/${name}`, (context) => context.json({ errors: [`/${name}/ takes POST`] }, 405, { allow: 'POST' }));
  }
  app.notFound((context) => context.json({ errors: [`there is no such path. POST to: ${paths}`] }, 404));
  app.onError((error, context) => {
    if (error instanceof InputError) return context.json({ errors: [error.message] }, 400);
    if (error instanceof HTTPException) return context.json({ errors: [error.message] }, error.status);
    console.error(error);
    return context.json({ errors: [`the server failed: ${error.message}`] }, 500);
  });
  return app;
}
