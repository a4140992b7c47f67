import { readFileSync } from 'node:fs';

/** The rows of a table of typed answers: `{ key, typed, verdict, setting }`. */
export function readTypedAnswers(path) {
  return readFileSync(path, 'utf8')
    .split('\n\n')
    .filter((block) => block.startsWith('key:'))
    .flatMap((block) => {
      const lines = new Map([...block.matchAll(/^([a-z ]+): (.*)$/gm)].map(([, name, text]) => [name, text]));
      const items = (name) => lines.get(name)?.split(' | ') ?? [];
      const setting = { seen: items('seen'), others: items('others') };
      return ['right', 'not yet', 'wrong'].flatMap((verdict) =>
        items(verdict).map((typed) => ({ key: lines.get('key'), typed, verdict, setting })),
      );
    });
}
