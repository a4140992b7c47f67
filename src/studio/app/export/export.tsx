import './export.css';
import { type ReactNode, useMemo, useState } from 'react';
import { type ExportedTutor, templateFor, tutorPage } from '../../../publishing/exported-tutor.ts';
import { ClassResults } from '../../../publishing/player/class-report.tsx';
import { download, fileStem } from '../../../publishing/player/download.ts';
import { Player } from '../../../publishing/player/player.tsx';
import type { Practice } from '../../../publishing/player/practice.ts';
import { withTracing } from '../../../publishing/player/tracing.ts';
import { faultInList } from '../../teaching/problem-list.ts';
import { Fault } from '../controls.tsx';
import { Icon } from '../icons.tsx';
import { tell } from '../notices.tsx';
import { messageOf, useProject } from '../project.ts';
import { studentOn, useAnswer } from '../student.ts';
import { count } from '../words.ts';
import { AnswerSheet } from './answer-sheet.tsx';
import { Choices } from './choices.tsx';
import { ProblemList } from './problem-list.tsx';
import { ErrorFeedback, Hints } from './wording.tsx';

const template = async (tutor: ExportedTutor): Promise<string> => (await fetch(templateFor(tutor))).text();

/** Each format's button, the end of its file's name, and its content. */
const FORMATS: readonly (readonly [string, string, (tutor: ExportedTutor) => Promise<string | Blob>])[] = [
  [
    'CTAT graphs',
    '-graphs.zip',
    async (tutor) => {
      const { tutorGraphs } = await import('../../../publishing/graphs.ts');
      return (await import('../../../publishing/zip.ts')).zip(tutorGraphs(tutor));
    },
  ],
  [
    'SCORM package',
    '-scorm.zip',
    async (tutor) => {
      const { scormPackage } = await import('../../../publishing/scorm.ts');
      return new Blob([await scormPackage(await template(tutor), tutor)]);
    },
  ],
  ['Download the tutor', '.html', async (tutor) => tutorPage(await template(tutor), tutor)],
];

export function Export(): ReactNode {
  const { id, project } = useProject();
  const { answer: review, about, stale, fault } = useAnswer((student) => student.review());
  // While the list on show cannot be read, no other may be exported in its place.
  const listFault = faultInList(project);
  const ready = listFault ? 0 : (review?.tutor.problems.length ?? 0);
  const predicted = review?.rows.filter(({ status }) => status === 'predicted').length ?? 0;

  const save = async (ending: string, write: (tutor: ExportedTutor) => Promise<string | Blob>): Promise<void> => {
    const tutor = (stale ? await studentOn(id, project).review() : review)?.tutor;
    if (tutor?.problems.length) download(fileStem(tutor.title) + ending, await write(tutor));
    else tell('Nothing was downloaded, since the tutor has changed meanwhile. Look it over, and try again.');
  };

  return (
    <div className="page stack" aria-busy={stale}>
      <div className="row lead">
        <div className="grow">
          <h1>Hand it to your class</h1>
          <p className="soft">
            The tutor is one file. It opens in any browser, works offline, checks every step and gives hints.
          </p>
        </div>
        {FORMATS.map(([name, ending, write]) => (
          <button
            type="button"
            key={name}
            className={ending === '.html' ? 'primary' : undefined}
            disabled={ready === 0}
            onClick={() => save(ending, write).catch((error) => tell(messageOf(error)))}
          >
            {ending === '.html' && <Icon name="download" />} {name}
          </button>
        ))}
      </div>
      <Fault>{fault}</Fault>
      <div className="split flipped">
        <section className="card stack" aria-labelledby="list">
          <h2 id="list">Problems</h2>
          <ProblemList listed={review?.rows.map(({ problem }) => problem)} fault={listFault} />
          {review && !listFault && (
            <p className={`notice ${ready > 0 ? 'right' : ''}`} role="status">
              {ready} of {count(review.rows.length, 'problem')} will be in the tutor.
              {predicted > 0 && ` Tutee worked out ${predicted} of them itself: check those on the answer sheet.`}
            </p>
          )}
          <Choices />
        </section>
        <div className="stack sections">
          {review && !listFault && review.rows.length > 0 && <AnswerSheet rows={review.rows} stale={stale} />}
          {review && ready > 0 ? (
            <>
              <Preview
                key={`${review.tutor.problems.map(({ name }) => name)} ${about?.examples.length}`}
                tutor={review.tutor}
              />
              <Hints tutor={review.tutor} />
              <ErrorFeedback errors={review.errors} />
            </>
          ) : (
            <p className="card nothing soft">
              {review
                ? 'Once a problem from the list can go in, you can try the tutor here.'
                : 'Working through the problems…'}
            </p>
          )}
          <ClassResults />
        </div>
      </div>
    </div>
  );
}

function Preview({ tutor }: { tutor: ExportedTutor }): ReactNode {
  const [practice, setPractice] = useState<Practice>({ log: [] });
  const playable = useMemo(() => withTracing(tutor), [tutor]);
  return (
    <section className="preview" aria-labelledby="preview">
      <h2 id="preview">Try it as a student</h2>
      <Player tutor={playable} practice={practice} onChange={setPractice} />
    </section>
  );
}
