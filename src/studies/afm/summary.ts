import Papa from 'papaparse';
import { intervalText } from '../statistics.ts';
import type { AfmResult, ModelFit } from './afm.ts';

/** A row of titles, then a row for each model: the best on held-out students first or, failing that, by AIC. */
export function comparison({ models, differences }: AfmResult): string[][] {
  const error = ({ crossValidation }: ModelFit): number => crossValidation?.studentBlocked ?? 1;
  const fits = Object.entries(models).sort(([, a], [, b]) => b.steps - a.steps || error(a) - error(b) || a.aic - b.aic);
  const validated = fits.some(([, fit]) => fit.crossValidation);
  const baseline = differences[0]?.baseline;
  return [
    [
      'Model',
      'Skills',
      'Steps',
      'Log-likelihood',
      'AIC',
      'BIC',
      ...(validated ? ['RMSE by item', 'RMSE by student'] : []),
      ...(baseline === undefined ? [] : [`Above ${baseline} (95% interval)`]),
    ],
    ...fits.map(([name, { kcs, steps, logLikelihood, aic, bic, crossValidation: held }]) => {
      const difference = differences.find(({ model }) => model === name);
      return [
        name,
        String(kcs),
        String(steps),
        ...[logLikelihood, aic, bic].map((value) => value.toFixed(2)),
        ...(held ? [held.itemBlocked, held.studentBlocked].map((error) => error?.toFixed(4) ?? '-') : []),
        ...(baseline === undefined ? [] : [difference ? intervalText(difference, 4) : '']),
      ];
    }),
  ];
}

/** Every skill of every model, for a spreadsheet. */
export function skillsCsv({ models }: AfmResult): string {
  return spreadsheet([
    ['Model', 'Skill', 'Steps', 'Error rate', 'Intercept (logit of success)', 'Slope', 'Flag', 'Example step'],
    ...Object.entries(models).flatMap(([model, { skills }]) =>
      Object.entries(skills).map(([skill, { steps, errorRate, intercept, slope, flag, examples }]) => [
        model,
        skill,
        steps,
        ...[errorRate, intercept, slope].map((value) => Number(value.toFixed(4))),
        flag ?? '',
        examples[0]!,
      ]),
    ),
  ]);
}

export function spreadsheet(rows: (string | number)[][]): string {
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: true })}\r\n`;
}
