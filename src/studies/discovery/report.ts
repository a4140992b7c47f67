import { comparisonSection, describeLog, modelSection } from '../afm/report.ts';
import { ruleText } from '../logs/rule-text.ts';
import { type Content, html, reportPage, type Section, table } from '../report/page.ts';
import { DISCOVERED, type DiscoveryResult, UNAIDED } from './discover.ts';
import type { DiscoveredSplit } from './findings.ts';
import { BUILT_MODELS } from './starts.ts';
import { describeMatches, studentsPart, verdict } from './summary.ts';

export function discoveryReport(file: string, result: DiscoveryResult): string {
  const inTable = Object.entries(result.models).filter(
    ([name]) => ![DISCOVERED, UNAIDED, ...BUILT_MODELS].includes(name),
  );
  return reportPage({
    title: `Skills discovered in ${file}`,
    lead: html`${describeLog(result)} <strong>${verdict(result)}</strong>`,
    caution:
      'The splits were chosen on these rows, which flatters the AIC and BIC of the discovered model. Its held-out errors come from students that the splitting did not see. Only the choice of a start, among the few models below, saw them all.',
    sections: [
      comparisonSection(result),
      splitSection(result),
      studentSection(result),
      modelSection(DISCOVERED, result.models[DISCOVERED]!),
      definitionSection(result),
      ...inTable.map(([name, fit]) => modelSection(name, fit)),
    ],
  });
}

function splitSection({ discovery }: DiscoveryResult): Section | false {
  const { dropped } = discovery;
  const splits = dropped?.splits ?? discovery.splits;
  const side = ({ steps, errorRate, example }: DiscoveredSplit['having']): Content =>
    html`${errorRate.toFixed(2)} on ${steps} steps<small>such as <code>${example}</code></small>`;
  return (
    splits.length > 0 && {
      title: dropped ? 'Splits that were dropped' : 'Splits',
      content: table(
        ['Skill', 'Where the step', 'Error rate', 'In the rest', 'Folds that gain', 'Gain'],
        splits.map(({ skill, feature, having, lacking, foldsWon, folds, gain }) => [
          skill,
          feature,
          side(having),
          side(lacking),
          `${foldsWon} of ${folds}`,
          gain.toFixed(1),
        ]),
        'Gain is the fall in the sum of squared errors, when each fold of students is predicted from the others.',
      ),
    }
  );
}

function studentSection(result: DiscoveryResult): Section {
  const { rules, fieldMatches } = result.discovery;
  return {
    title: 'The simulated students',
    content: [
      html`<p>${studentsPart(result)}</p>`,
      rules.length > 0 &&
        table(
          ['Skill', 'Rule', 'Does'],
          rules.map((rule) => [rule.skill, rule.name, ruleText(rule)]),
          'The rules that the discovered model uses.',
        ),
      fieldMatches.length > 0 &&
        table(
          ['Step in the log', "The tutor's field", 'Matched by'],
          fieldMatches.map(({ step, field, by }) => [step, field, by]),
          describeMatches(result),
        ),
    ],
  };
}

function definitionSection({ discovery }: DiscoveryResult): Section | false {
  const rows = Object.entries(discovery.definitions).filter(([name, [steps]]) => name !== steps);
  const caption = `Every other skill is as in "${discovery.start}". A variable term is a letter with any sign and number before it.`;
  return rows.length > 0 && { title: 'Definitions', content: table(['Skill', 'Its steps'], rows, caption) };
}
