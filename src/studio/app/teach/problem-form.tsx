import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../base/limits.ts';
import { writeProblem } from '../../../domains/worksheet/problem-text.ts';
import { LOOKS } from '../../../publishing/looks.ts';
import { useProject, worker } from '../connection.ts';
import { Fault } from '../parts.tsx';

/** Where a problem is typed: one line for a built-in domain, a box for each given field of a worksheet. */
export function ProblemForm(): ReactNode {
  const { view, show } = useProject();
  const { sheet, fields, solved, domain } = view;
  const [fault, setFault] = useState<{ version: number; message: string }>();
  const givens = fields?.filter(({ kind }) => kind === 'given');
  const common = { maxLength: LIMITS.fieldLength, autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

  const pose = (event: React.SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()] as const);
    const onFault = (message: string): void => setFault({ version: view.version, message });
    if (typed.every(([, value]) => !value)) onFault('Type a problem first.');
    else
      show(worker.edit('pose', fields ? writeProblem({ fields }, Object.fromEntries(typed)) : typed[0]![1]), onFault);
  };

  const boxes = (): ReactNode => {
    if (givens?.length) {
      return givens.map(({ name }) => (
        <label key={name} className="field grow">
          {name}
          <input {...common} name={name} size={6} defaultValue={sheet?.given?.[name]} />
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
            placeholder={`Type one, such as ${LOOKS.get(domain)?.sample ?? 'name=value'}`}
          />
        )}
      </label>
    );
  };

  return (
    <>
      <form className="row pose" key={sheet?.problem} onSubmit={pose}>
        {boxes()}
        <button type="submit" className={sheet ? '' : 'primary'}>
          Start problem
        </button>
      </form>
      <Fault>{fault?.version === view.version ? fault.message : undefined}</Fault>
    </>
  );
}
