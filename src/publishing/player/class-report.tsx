import { type ReactNode, useState } from 'react';
import { InputError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { type ClassReport, classReport } from '../class-report.ts';
import { reportTables } from '../class-tables.ts';
import './class-report.css';

/** Takes the logs that pupils handed in, and shows the report on them. Nothing leaves the browser. */
export function ClassResults(): ReactNode {
  const [report, setReport] = useState<ClassReport>();
  const open = async (files: readonly File[]): Promise<void> => {
    const logs = await Promise.all(
      files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    );
    try {
      setReport(classReport(logs.map(({ name, bytes }) => ({ name, read: () => decodeText(bytes) }))));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setReport({ tutors: [], skipped: [error.message] });
    }
  };
  return (
    <section className="card stack class-report" aria-labelledby="class-results">
      <h2 id="class-results">How the class did</h2>
      <label className="stack soft">
        Choose the logs that your pupils downloaded
        <input type="file" multiple onChange={({ target }) => target.files?.length && open([...target.files])} />
      </label>
      {report?.skipped.map((reason) => (
        <p key={reason} className="notice" role="status">
          {reason}
        </p>
      ))}
      {report?.tutors.flatMap((tutor) =>
        reportTables(tutor).map(({ title, columns, rows }) => (
          <table key={`${tutor.title} ${title}`}>
            <caption>
              {tutor.title}: {title}
            </caption>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column}>{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr key={row.join('\t')}>
                  {columns.map((column, i) => (
                    <td key={column}>{row[i]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )),
      )}
    </section>
  );
}
