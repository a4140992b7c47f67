import { readFileSync } from 'node:fs';
import { fileText } from '../formats/file-text.ts';
import { writeFile } from '../io/files.ts';
import { logFiles } from '../io/log-folders.ts';
import { asInputError } from '../io/system-errors.ts';
import { type ClassReport, classReport } from '../publishing/class-report.ts';
import { reportTables } from '../publishing/class-tables.ts';
import { reportPage, table } from '../studies/report/page.ts';
import { columns } from './command.ts';

export function reportOnClass(paths: readonly string[], out?: string): ClassReport {
  const read = (path: string): string => {
    try {
      return fileText(readFileSync(path));
    } catch (error) {
      throw asInputError(error);
    }
  };
  const report = classReport(logFiles(paths).map((name) => ({ name, read: () => read(name) })));
  if (out !== undefined) writeFile(out, classPage(report));
  return report;
}

function classPage({ tutors, skipped }: ClassReport): string {
  return reportPage({
    title: 'Class report',
    lead: tutors.map(({ title, pupils }) => `${title}: ${pupils.length} handed in.`).join(' '),
    caution: skipped.length > 0 ? `Skipped ${skipped.join('; ')}` : undefined,
    sections: tutors.flatMap((tutor) =>
      reportTables(tutor).map(({ title, columns, rows }) => ({
        title: tutors.length > 1 ? `${tutor.title}: ${title}` : title,
        content: table(columns, rows),
      })),
    ),
  });
}

export function classSummary({ tutors, skipped }: ClassReport, out?: string): string {
  // What pupils typed must not steer the terminal.
  const printable = (cells: readonly string[]): string[] => cells.map((cell) => cell.replace(/\p{Cc}/gu, ' '));
  const tables = tutors.flatMap((tutor) =>
    reportTables(tutor).map(
      (each) =>
        `${printable([tutor.title, each.title]).join(': ')}\n${columns([each.columns, ...each.rows].map(printable))}`,
    ),
  );
  return [...tables, ...skipped.map((reason) => `Skipped ${reason}`), ...(out ? [`Wrote ${out}`] : [])].join('\n\n');
}
