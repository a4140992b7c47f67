import type { PupilReport, TutorReport } from './class-report.ts';

export interface ReportTable {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** The report as the terminal, the page and the studio all show it. */
export function reportTables({ skills, pupils, wrongAnswers }: TutorReport): ReportTable[] {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const names = (test: (pupil: PupilReport) => boolean): string =>
    pupils
      .filter(test)
      .map(({ name }) => name)
      .join(', ');
  return [
    {
      title: 'Pupils',
      columns: ['Pupil', 'Skills mastered', 'Stuck on', 'Problems solved', 'Right first time', 'Hints'],
      rows: pupils.map(({ name, mastered, stuck, solved, rightFirstTime, hints }) => [
        name,
        `${mastered.length} of ${skills.length}`,
        stuck.join(', '),
        String(solved),
        percent(rightFirstTime),
        String(hints),
      ]),
    },
    {
      title: 'Skills',
      columns: ['Skill', 'Mastered by', 'Stuck', 'Not there yet'],
      rows: skills.map((skill) => [
        skill,
        `${pupils.filter(({ mastered }) => mastered.includes(skill)).length} of ${pupils.length}`,
        names(({ stuck }) => stuck.includes(skill)),
        names(({ stuck, mastered }) => !stuck.includes(skill) && !mastered.includes(skill)),
      ]),
    },
    {
      title: 'Commonest wrong answers',
      columns: ['Problem', 'Box', 'Answer', 'Pupils', 'What the tutor said'],
      rows: wrongAnswers.map(({ problem, box, input, pupils, feedback }) => [
        problem,
        box,
        input,
        String(pupils.length),
        feedback,
      ]),
    },
  ].filter(({ rows }) => rows.length > 0);
}
