import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../base/limits.ts';
import { readProblem, writeProblem } from '../../../domains/worksheet/problem-text.ts';
import { LOOKS } from '../../../publishing/looks.ts';
import { sheetOf } from '../../teaching/project.ts';
import { pose } from '../../teaching/steps.ts';
import { Fault } from '../controls.tsx';
import { useProject } from '../project.ts';

/** Where a problem is typed: one line for a built-in domain, a box for each given field of a worksheet. */
export function ProblemForm(): ReactNode {
  const { project, subject, edit } = useProject();
  const { worksheet, solved, domain } = subject;
  const fields = worksheet?.fields;
  const sheet = sheetOf(project);
  const [fault, setFault] = useState<{ project: unknown; message: string }>();
  const givens = fields?.filter(({ kind }) => kind === 'given');
  const common = { maxLength: LIMITS.fieldLength, autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

  const start = (event: React.SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()] as const);
    const onFault = (message: string): void => setFault({ project, message });
    if (typed.every(([, value]) => !value)) onFault('Type a problem first.');
    else {
      const problem = fields ? writeProblem({ fields }, Object.fromEntries(typed)) : typed[0]![1];
      edit(`starting ${problem}`, (now) => pose(now, problem), { onFault });
    }
  };

  const boxes = (): ReactNode => {
    if (givens?.length) {
      return givens.map(({ name }) => (
        <label key={name} className="field grow">
          {name}
          <input
            {...common}
            name={name}
            size={6}
            defaultValue={sheet && readProblem(worksheet!, sheet.problem)[name]}
          />
        </label>
      ));
    }
    return (
      <label className="field grow">
        Problem
        {solved && !fields ? (
          <select name="problem" defaultValue={sheet?.problem}>
            {solved.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <input
            {...common}
            name="problem"
            defaultValue={sheet?.problem}
            placeholder={`Type one, such as ${LOOKS.get(domain.name)?.sample ?? 'name=value'}`}
          />
        )}
      </label>
    );
  };

  return (
    <>
      <form className="row pose" key={sheet?.problem} onSubmit={start}>
        {boxes()}
        <button type="submit" className={sheet ? '' : 'primary'}>
          Start problem
        </button>
      </form>
      <Fault>{fault?.project === project ? fault.message : undefined}</Fault>
    </>
  );
}
