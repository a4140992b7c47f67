// School skills from 20 worked rows each. `WITHOUT=grammar,sort` runs again without each of those, and `WITHOUT=each` without
// every function in turn, on the skills whose rules use it.
import { groupBy, sumOf } from '../src/base/counting.ts';
import { createRandom } from '../src/base/random.ts';
import { createStudent } from '../src/catalog/students.ts';
import { ABILITIES, BASIC_OPERATORS, CONSTRUCTS, operatorName } from '../src/skills/default/language/language.ts';
import { parseFormula } from '../src/skills/default/language/parse.ts';
import { partsOf } from '../src/skills/default/language/program.ts';
import { FRESH_SKILLS, type Skill, SPENT_SKILLS, score, skillsIn, TAUGHT, teach } from './corpus.ts';
import { type SlipResult, withSlips } from './slips.ts';
import { cpuSeconds, FRESH_SEEDS, mean, report, shared } from './support.ts';

interface Run {
  readonly skill: Skill;
  readonly right: number;
  readonly wrong: number;
  readonly seconds: number;
  /** The functions in its rules. */
  readonly uses: readonly string[];
}

function run(skill: Skill, withoutOperators: readonly string[] = []): Run {
  const student = createStudent({ withoutOperators });
  const seconds = cpuSeconds(() => teach(student, skill.worksheet));
  const programs = student.rules().flatMap(({ formula }) => (formula ? parseFormula(formula, CONSTRUCTS) : []));
  const uses = programs.flatMap(partsOf).map(({ construct }) => operatorName(construct));
  return { skill, seconds, uses, ...score(student, skill.worksheet) };
}

const rightIn = (runs: readonly Run[]): number => mean(runs.map(({ right }) => right));

function summarize(label: string, runs: readonly Run[], target?: number): void {
  report(`${label}, ${runs.length} skills: wholly right`, rightIn(runs), target ? { atLeast: target } : undefined);
  report(`${label}: wrong with no warning`, mean(runs.map(({ wrong }) => wrong)));
}

const folder = shared('data/skills');
if (folder) {
  const runs = skillsIn(folder).map((skill) => run(skill));
  summarize('the corpus', runs, 0.95);
  for (const [set, own] of groupBy(runs, ({ skill }) => skill.set)) report(`  ${set}`, rightIn(own), { atLeast: 0.85 });
  const times = runs.map(({ seconds }) => seconds);
  report('CPU s to learn a skill, mean', mean(times), { atMost: 1 });
  report('CPU s to learn a skill, worst', Math.max(...times), { atMost: 5 });

  const learned = runs.filter(({ right }) => right >= 0.95);
  const slipped = learned.map(({ skill }) => withSlips(skill.worksheet, createRandom(FRESH_SEEDS[0]!, skill.name)));
  const total = (key: keyof SlipResult): number => sumOf(slipped, (result) => result[key]);
  report('with one or two slips: accuracy kept', total('right') / sumOf(learned, ({ right }) => right), {
    atLeast: 0.98,
  });
  report('  slips named', total('named') / total('planted'), { atLeast: 0.95 });
  report('  clean rows accused', total('accused') / (TAUGHT * learned.length), { atMost: 0.01 });

  const { WITHOUT } = process.env;
  for (const name of WITHOUT === 'each' ? [...BASIC_OPERATORS, ...ABILITIES] : (WITHOUT?.split(',') ?? [])) {
    const isFunction = CONSTRUCTS.some((construct) => operatorName(construct) === name);
    const again = runs.map((each) => (isFunction && !each.uses.includes(name) ? each : run(each.skill, [name])));
    report(`the corpus without ${name}: wholly right`, rightIn(again));
  }
}
summarize(
  'the batches that were tuned on',
  skillsIn(SPENT_SKILLS).map((skill) => run(skill)),
);
summarize(
  'the batch that was not',
  skillsIn(FRESH_SKILLS).map((skill) => run(skill)),
  0.9,
);
