// The exported tutor: how it judges the corpus's answers, and how large its page is.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAnswer } from '../src/answers/check.ts';
import { typable } from '../src/answers/plain.ts';
import { createRandom } from '../src/base/random.ts';
import { DOMAINS } from '../src/catalog/domains.ts';
import { parseWorksheet } from '../src/formats/worksheet/read.ts';
import { tutorPage } from '../src/publishing/exported-tutor.ts';
import { rollProblem, tutorOf } from '../src/publishing/publish.ts';
import { startSession } from '../src/studio/teaching/starting.ts';
import { tutorProblem } from '../src/tutoring/loop.ts';
import { report, shared } from './support.ts';

/** Each text with one digit changed, or one minus dropped. */
function slipsOf(text: string): string[] {
  return [...text.matchAll(/\d|-(?! ?0(?![.\d]*[1-9]))/g)].map(
    ({ 0: old, index }) => text.slice(0, index) + (old === '-' ? '' : (Number(old) + 1) % 10) + text.slice(index + 1),
  );
}

const corpus = shared('data/skills');
if (corpus) {
  const counts = { keys: 0, refused: 0, slips: 0, accepted: 0 };
  for (const file of readdirSync(corpus, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.csv'),
  )) {
    const { problems } = parseWorksheet(readFileSync(join(corpus, file), 'utf8'));
    const all = problems.flatMap(({ steps }) => steps.flat());
    for (const { given, steps } of problems) {
      const seen = Object.values(given);
      for (const { field, value } of steps.flat()) {
        const others = [...new Set(all.filter((step) => step.field === field).map((step) => step.value))];
        const isRight = (typed: string): boolean => checkAnswer(value, typed, { seen, others }).verdict === 'right';
        const typed = typable(value);
        const slips = slipsOf(typed);
        const faults = { refused: isRight(typed) ? [] : [typed], accepted: slips.filter(isRight) };
        for (const [fault, texts] of Object.entries(faults))
          for (const text of texts) console.log(`${fault}: ${text} for ${value}`);
        counts.keys++;
        counts.slips += slips.length;
        counts.refused += faults.refused.length;
        counts.accepted += faults.accepted.length;
        seen.push(value);
      }
    }
  }
  report(`Of ${counts.keys} keys in plain typing, not accepted`, counts.refused, { atMost: 0 });
  report(`Of ${counts.slips} keys with a digit changed or a minus dropped, accepted`, counts.accepted, { atMost: 0 });
}

const template = readFileSync('dist/studio/site/tutor.html', 'utf8');
for (const [name, domain] of DOMAINS) {
  const session = startSession({ name });
  const { student, subject, notebook, title } = session;
  for (const problem of domain.generate(20, createRandom(1))) tutorProblem(student, domain, problem);
  const project = { student, subject, notebook, title };
  const rolled = [...new Set(domain.generate(100, createRandom(2)))].map((problem) => rollProblem(project, problem));
  report(`${name}, 100 problems: held back`, rolled.filter(({ status }) => status === 'held back').length, {
    atMost: 0,
  });
  report(`${name}, 100 problems: kB`, (await tutorPage(template, tutorOf(project, rolled))).length / 1000, {
    atMost: 1000,
  });
}
