import { describeLeftOut } from '../../formats/datashop/records.ts';
import { spreadsheet } from '../afm/summary.ts';
import { ruleText } from '../logs/rule-text.ts';
import { type Content, facts, html, note, reportPage, table } from '../report/page.ts';
import type { ErrorsResult, ExplainedError } from './explain.ts';
import { TIMES_CHANCE } from './weigh.ts';

/** The page shows the commonest forms. errors.csv and the JSON have them all. */
const [MOST_LISTED, MOST_TRACED] = [100, 30];

export function describeErrors(result: ErrorsResult): string {
  const { wrongInputs, unexplained, shareExplained, chanceRate, untried, errors, learnedFrom } = result;
  const explained = wrongInputs - unexplained;
  return [
    `${wrongInputs} wrong inputs in ${errors.length} forms.`,
    explained > 0
      ? `Explained: ${explained} (${percent(shareExplained)}), where the same causes would explain ${percent(chanceRate)} of guesses.`
      : 'No cause explains them more often than it would explain guesses.',
    untried > 0 && `For ${untried}, neither the tutor nor the log shows the right input.`,
    learnedFrom === null
      ? 'No simulated student took part: the log has no correct inputs. Give the tutor with --domain.'
      : `Simulated students learned from ${learnedFrom}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** The control: a row of titles, then a row for each kind of input. */
export function againstChance({ kinds }: ErrorsResult): (string | number)[][] {
  return [
    ['Kind of input', 'Wrong inputs', 'Explained', 'By chance'],
    ...kinds.map(({ kind, count, explained, byChance }) => [
      kind,
      count,
      percent(explained / count),
      percent(byChance / count),
    ]),
  ];
}

/** A row of titles, then a row for each form. */
export function ranking(errors: readonly ExplainedError[]): (string | number)[][] {
  return [
    ['Error', 'Count', 'Students', 'Explained', 'Example', 'Cause'],
    ...errors.map(({ form, count, students, explained, example, diagnoses }) => [
      form,
      count,
      students,
      explained,
      `${example.input} on ${example.on}`,
      diagnoses[0]?.cause ?? 'unexplained',
    ]),
  ];
}

export function errorsCsv({ errors }: ErrorsResult): string {
  const details = errors.map(({ diagnoses: [best] }) => {
    if (!best) return ['', '', '', ''];
    return 'rule' in best ? [best.student, best.parses.join('; '), best.rule.how, ''] : ['', '', '', best.feedback];
  });
  return spreadsheet(
    ranking(errors).map((row, i) => [
      ...row,
      ...(i === 0 ? ['Made by', 'Parse', 'Rule', 'Feedback'] : details[i - 1]!),
    ]),
  );
}

export function errorsReport(file: string, result: ErrorsResult): string {
  const [titles, ...rows] = ranking(result.errors.slice(0, MOST_LISTED));
  const [kindTitles, ...kinds] = againstChance(result);
  const traced = result.errors.filter(({ diagnoses }) => diagnoses.length > 0).slice(0, MOST_TRACED);
  return reportPage({
    title: `Errors in ${file}`,
    lead: `${describeErrors(result)} ${describeLeftOut(result.rows, result.leftOut)}`,
    caution: `A cause is named only where people made its errors at least ${TIMES_CHANCE} times as often as guessing would. That shows one way to the error, and not that a person came to it that way.`,
    sections: [
      {
        title: 'Against chance',
        content: [
          table(
            kindTitles as string[],
            kinds,
            "The control is a guess in the same state: an operation on one of the state's own numbers, a result with the same terms and lengths of number, or one of the options.",
          ),
          result.causes.length > 0 &&
            table(
              ['Likeliest cause', 'Inputs explained', 'Guesses that it would explain'],
              result.causes.map(({ cause, explained, byChance }) => [cause, explained, byChance.toFixed(1)]),
            ),
        ],
      },
      {
        title: 'By frequency',
        content: [
          table(
            titles as string[],
            rows,
            'A, B and so on are the numbers of the step, v is any letter, |A+B| is the size of their sum, and ? is any other number.',
          ),
          result.errors.length > MOST_LISTED &&
            note(`These are the ${MOST_LISTED} commonest forms. errors.csv has all.`),
        ],
      },
      traced.length > 0 && {
        title: 'Causes',
        content: traced.map(({ form, diagnoses: [best, ...others] }) => [
          html`<h3>${form}</h3>`,
          trace(best!),
          others.map((other) => html`<details><summary>Also from ${other.cause}</summary>${trace(other)}</details>`),
        ]),
      },
    ],
  });
}

function trace(diagnosis: ExplainedError['diagnoses'][number]): Content {
  const odds = ['Against a guess', `${diagnosis.odds.toFixed(0)} times as likely to give this input`] as const;
  if ('feedback' in diagnosis) {
    const { cause, example, right, feedback } = diagnosis;
    return facts([
      ['Cause', cause],
      ['Gives', html`<code>${example.input}</code> for <code>${right}</code>, on <code>${example.on}</code>`],
      ['An exported tutor says', feedback],
      odds,
    ]);
  }
  const { cause, student, practice, example, firstChoice, parses, rule, reason } = diagnosis;
  const lines = (texts: readonly string[]): Content => texts.map((text) => html`<div><code>${text}</code></div>`);
  return facts([
    ['Cause', `${cause}: ${student}`],
    ['Tutored on', practice.join(';  ')],
    [
      'Then writes',
      html`<code>${example.input}</code> on <code>${example.on}</code>, as ${firstChoice ? 'its first choice' : 'a later choice'}`,
    ],
    ['Parse', parses.length > 0 ? lines(parses) : 'The rule reads no field.'],
    ['Rule', ruleText(rule)],
    ['Its reason', reason],
    odds,
  ]);
}
