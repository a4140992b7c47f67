import type { Command } from 'commander';
import { type CommonOptions, command, wholeNumber } from '../command.ts';

export function addServeCommands(program: Command): void {
  command(program, 'serve', 'offer students over HTTP to programs on this computer, such as TutorGym')
    .option('--port <n>', 'the port on 127.0.0.1; 0 takes a free one', wholeNumber(0, 65535), 8000)
    .option('--max-students <n>', 'how many students it holds at once', wholeNumber(1), 10_000)
    .action(async (options: CommonOptions & { port: number; maxStudents: number }) => {
      const [{ createApp }, { serveLoopback }] = await Promise.all([
        import('../../server/app.ts'),
        import('../../io/loopback.ts'),
      ]);
      const { url } = await serveLoopback(createApp(options), options.port);
      // One line, so that the program that started the server can read it while the server runs.
      const line = `Listening on ${url} (the API is described at /openapi.json). Stop with Ctrl+C.`;
      process.stdout.write(`${options.json ? JSON.stringify({ url }) : line}\n`);
    });
}
