import { describeLeftOut } from '../../formats/datashop/records.ts';
import { lineChart } from '../report/charts.ts';
import { type Content, figure, html, note, reportPage, type Section, table } from '../report/page.ts';
import type { AfmResult, ModelFit } from './afm.ts';
import type { CurvePoint, SkillFit } from './skill-fits.ts';
import { comparison } from './summary.ts';

/** The page shows a model's most practised skills. skills.csv and the JSON have them all. */
const MOST_SKILLS = 200;
const PANELS_PER_FIGURE = 24;
const PANEL_TITLE = 17;
const MOST_OPPORTUNITIES = 30;

export function afmReport(file: string, result: AfmResult): string {
  return reportPage({
    title: `Skill models of ${file}`,
    lead: describeLog(result),
    sections: [
      comparisonSection(result),
      ...Object.entries(result.models).map(([name, fit]) => modelSection(name, fit)),
    ],
  });
}

export function describeLog({ steps, students, rows, leftOut }: AfmResult): string {
  return `The Additive Factors Model, fitted to the first attempts at ${steps} steps by ${students} students. ${describeLeftOut(rows, leftOut)}`;
}

export function comparisonSection(result: AfmResult): Section {
  const [titles, ...rows] = comparison(result);
  const caption =
    'Lower is better for AIC, BIC and the root mean squared error (RMSE) on held-out students or items. A difference whose interval holds zero may be chance.';
  return { title: 'Comparison', content: [table(titles!, rows, caption), result.notes.map(note)] };
}

export function modelSection(name: string, fit: ModelFit, introduction?: Content): Section {
  const all = Object.entries(fit.skills).sort(([, a], [, b]) => b.steps - a.steps);
  const skills = all.slice(0, MOST_SKILLS);
  const rows = skills.map(([skill, { steps, errorRate, intercept, slope, flag, examples }], i) => [
    i + 1,
    html`${skill}${flag && html` <strong>(${flag})</strong>`}`,
    steps,
    errorRate.toFixed(2),
    intercept.toFixed(2),
    slope.toFixed(3),
    examples.slice(0, 3).map((example) => html`<div><code>${example}</code></div>`),
  ]);
  const figures: Content[] = [];
  for (let first = 0; first < skills.length; first += PANELS_PER_FIGURE) {
    figures.push(curves(name, skills.slice(first, first + PANELS_PER_FIGURE), first));
  }
  return {
    title: `Model: ${name}`,
    content: [
      introduction,
      fit.stepsWithoutSkill > 0 &&
        note(`${fit.stepsWithoutSkill} steps have no skill in this model, and are left out of it.`),
      all.length > skills.length &&
        note(`These are the ${skills.length} most practised of ${all.length} skills. skills.csv has all.`),
      table(
        ['#', 'Skill', 'Steps', 'Error rate', 'Intercept', 'Slope', 'Example steps'],
        rows,
        'Intercept and slope are in logits of success. The data do not pin them down for a skill with a flag in bold.',
      ),
      figures,
    ],
  };
}

function curves(model: string, skills: readonly (readonly [string, SkillFit])[], first: number): Content {
  const points = skills.flatMap(([name, { curve }], i) =>
    wellAttended(curve).flatMap(({ opportunity: x, observedErrorRate, predictedErrorRate }) => {
      const panel = `${first + i + 1}. ${name.length > PANEL_TITLE ? `${name.slice(0, PANEL_TITLE - 1)}…` : name}`;
      return [
        { series: 'Observed', x, y: observedErrorRate, panel },
        { series: 'Predicted', x, y: predictedErrorRate, panel },
      ];
    }),
  );
  return figure(
    `curves-${model.replace(/\W+/g, '-')}-${first + 1}`,
    lineChart({
      points,
      xLabel: 'Opportunity',
      yLabel: 'Error rate on the first attempt',
      yDomain: [0, 1],
      dashed: ['Predicted'],
    }),
    `Learning curves. Each ends after ${MOST_OPPORTUNITIES} opportunities, or where fewer than a fifth of its students remain.`,
  );
}

function wellAttended(curve: readonly CurvePoint[]): CurvePoint[] {
  return curve.slice(0, MOST_OPPORTUNITIES).filter(({ steps }) => steps * 5 >= curve[0]!.steps);
}
