import { stringify } from 'yaml';
import { DONE } from '../../perception/state.ts';
import { estimateChart, type LinePoint, lineChart } from '../report/charts.ts';
import { type Content, facts, figure, type Html, html, reportPage, type Section, table } from '../report/page.ts';
import { excludesZero, type Moments } from '../statistics.ts';
import type { Experiment, ObservedCurve } from './experiment.ts';
import { SLIP } from './fallible.ts';
import type { Plan } from './plan.ts';
import {
  type Difference,
  differenceText,
  measureText,
  noSpreadNote,
  rateInterval,
  resultsTable,
  type Summary,
} from './summary.ts';
import type { Tally } from './tally.ts';

const ERROR_RATE = 'First-attempt error rate';
/** A curve ends where less than `share` of its students are left, since the rest is noise. */
const SHOWN = { skills: 24, opportunities: 30, share: 0.25 } as const;

export interface Run {
  readonly experiment: Experiment;
  readonly plan: Plan;
  readonly fingerprint: string;
  readonly tallies: readonly Tally[];
  readonly summary: Summary;
}

export function simulationReport(run: Run): string {
  const { experiment, plan, summary } = run;
  const { length } = plan.conditions;
  const cohort = `${plan.students.toLocaleString('en')} simulated ${plan.students === 1 ? 'student' : 'students'}`;
  return reportPage({
    title: plan.name,
    lead: `${cohort}${length > 1 ? ` in each of ${length} conditions` : ''}, on the tutor “${experiment.tutor}”.`,
    caution: html`<strong>These are simulated students, not people.</strong> The figures say what to expect if people
learn as the model does. The intervals cover the luck of the draw, and not the chance that the model is wrong.`,
    sections: [
      results(summary),
      summary.failed > 0 && failures(summary),
      learningCurves(run),
      skillCurves(run),
      errors(summary),
      settings(run),
    ],
  });
}

function results(summary: Summary): Section {
  const { titles, rows } = resultsTable(summary);
  const { differences } = summary;
  const noSpread = noSpreadNote(summary);
  const rates = differences.filter(({ measure }) => measure !== 'problems');
  const chart = (): Html =>
    estimateChart({
      estimates: rates.map((difference) => ({ ...difference, label: differenceText(difference) })),
      xLabel: 'Difference between conditions',
      reference: 0,
    });
  return {
    title: 'Results',
    content: [
      table(
        titles,
        rows,
        'Means over students, with 95% intervals. Only first attempts count, a hint is an error, and pressing Done is left out.',
      ),
      noSpread !== undefined && html`<p>${noSpread}</p>`,
      rates.length > 0 && [
        table(
          ['Difference', 'Estimate', 'Effect size (d)', 'Reading'],
          differences.map((each) => [
            differenceText(each),
            measureText(each, each.measure),
            each.effectSize?.toFixed(2),
            reading(each),
          ]),
          'The intervals of the differences are widened so that all of them hold together at 95%.',
        ),
        figure('differences', chart(), 'An interval that crosses zero shows no clear difference.'),
      ],
    ],
  };
}

function reading(difference: Difference): string {
  const { measure, value, condition, baseline } = difference;
  if (!excludesZero(difference)) return 'No clear difference';
  return measure === 'posttestAccuracy'
    ? `Higher after ${value > 0 ? condition : baseline}`
    : `${measure === 'problems' ? 'Fewer' : 'Lower'} in ${value < 0 ? condition : baseline}`;
}

function failures({ failed, failures }: Summary): Section {
  return {
    title: 'Students that failed',
    content: table(
      ['Student', 'Condition', 'Cause'],
      failures.map(({ student, condition, message }) => [student, condition, message]),
      `${failed} could not finish, and are left out of every figure. students.csv lists them all.`,
    ),
  };
}

function curve(series: string, moments: readonly Moments[], panel?: string): LinePoint[] {
  const reached = moments.filter(({ count }) => count >= moments[0]!.count * SHOWN.share);
  return reached.map((point, i) => {
    const { value, low, high } = rateInterval(point);
    return { series, panel, x: i + 1, y: value, low, high };
  });
}

function learningCurves({ plan, tallies, summary }: Run): Section {
  const chart = (by: ObservedCurve['by'], curveOf: (tally: Tally) => readonly Moments[], caption: string): Content => {
    const compared = plan.conditions.filter(({ observed }) => observed?.by === by);
    const people = compared.flatMap(({ name, observed }) =>
      Object.entries(observed!.error).map(([x, y]) => ({ series: `${name} (observed)`, x: Number(x), y })),
    );
    const points = [...plan.conditions.flatMap(({ name }, i) => curve(name, curveOf(tallies[i]!))), ...people];
    const distances = compared.flatMap(({ name }) => {
      const { rmse } = summary.conditions[name]!;
      return rmse === undefined ? [] : `${name} ${rmse.toFixed(3)}`;
    });
    const xLabel = by === 'problem' ? 'Problem' : 'Opportunity';
    const colouredLike = new Map(compared.map(({ name }) => [`${name} (observed)`, name]));
    const svg = lineChart({ points, xLabel, yLabel: ERROR_RATE, dashed: [...colouredLike.keys()], colouredLike });
    const fit = distances.length > 0 && ` RMSE from the observed error: ${distances.join(', ')}.`;
    return figure(`error-by-${by}`, svg, [caption, fit]);
  };
  return {
    title: 'Learning curves',
    content: [
      chart('problem', ({ byProblem }) => byProblem, 'Error by position in the lesson, with 95% bands.'),
      chart(
        'opportunity',
        ({ byOpportunity }) => byOpportunity.slice(0, SHOWN.opportunities),
        'Error by how often a skill has been met. Late points cover only the skills that come up so often.',
      ),
    ],
  };
}

function skillCurves({ plan, tallies }: Run): Section {
  const errorCounts = new Map<string, number>();
  for (const [key, points] of tallies.flatMap(({ bySkill }) => Object.entries(bySkill))) {
    errorCounts.set(
      key,
      points.reduce((sum, { count, mean }) => sum + count * mean, errorCounts.get(key) ?? 0),
    );
  }
  const worst = [...errorCounts.keys()].sort((a, b) => errorCounts.get(b)! - errorCounts.get(a)!);
  const shown = worst.slice(0, SHOWN.skills).sort();
  const points = plan.conditions.flatMap(({ name }, i) =>
    shown.flatMap((key) => curve(name, tallies[i]!.bySkill[key]?.slice(0, SHOWN.opportunities) ?? [], JSON.parse(key))),
  );
  const which = worst.length > shown.length ? `The ${shown.length} skills with the most errors` : 'Each skill';
  return {
    title: 'Skills',
    content: figure(
      'error-by-skill',
      lineChart({ points, xLabel: 'Opportunity', yLabel: ERROR_RATE }),
      `${which}, with 95% bands.`,
    ),
  };
}

function errors({ conditions }: Summary): Section {
  const content = Object.entries(conditions).map(([name, { errors, students }]) => [
    html`<h3>${name}</h3>`,
    errors.length === 0
      ? html`<p>No rule led to a wrong attempt. Any errors were steps for which students had no idea.</p>`
      : table(
          ['Skill called for', 'Rule that fired', 'Example', 'Students', 'Attempts'],
          errors.map((error) => [
            ...(error.rule === SLIP
              ? ['Any', 'None: a slip']
              : [
                  error.skill,
                  html`${error.rule}${error.from?.some((field) => !error.rule.includes(field)) && html`<small>from ${error.from.join(', ')}</small>`}`,
                ]),
            html`${error.selection !== DONE.selection && html`<code>${error.input}</code> in `}${error.selection}, on <code>${error.problem}</code><small>${error.reason}</small>`,
            `${Math.round((100 * error.students) / students)}%`,
            error.attempts,
          ]),
        ),
  ]);
  return { title: 'Commonest errors', content };
}

function settings({ experiment, plan, fingerprint, summary }: Run): Section {
  const { version, variation, fittedTo } = summary;
  const text = stringify({ ...experiment, variation }, { collectionStyle: 'any', lineWidth: 0 });
  const levels = Object.entries(variation).map(([name, level]) => `${name} ${level}`);
  return {
    title: 'Repeating this run',
    content: [
      facts([
        ['Tutee version', version],
        ['Preset', plan.preset],
        ['Seed', plan.seed],
        ['Variation', [levels.join(', ') || 'none', fittedTo !== undefined && `, fitted to “${fittedTo}”`]],
        ['Fingerprint of the inputs', html`<code>${fingerprint}</code>`],
      ]),
      html`<p>Save the settings below as <code>experiment.yaml</code>, beside any files that they name, and run
<code>tutee simulate experiment.yaml --out DIR</code>.</p>
<pre>${text}</pre>`,
    ],
  };
}
