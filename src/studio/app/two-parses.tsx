import { type ReactNode, useEffect, useState } from 'react';
import { worker } from './student.ts';
import { Tree } from './tree.tsx';

export function TwoParses(): ReactNode {
  const [answer, setAnswer] = useState<Awaited<ReturnType<typeof worker.twoParses>>>();
  useEffect(() => {
    worker.twoParses().then(setAnswer);
  }, []);
  if (!answer) return null;
  const { taught, asked, readings } = answer;
  return (
    <section className="card stack" aria-labelledby="two-parses">
      <div>
        <h2 id="two-parses">Why reading matters</h2>
        <p className="soft">
          Two simulated students were both taught {new Intl.ListFormat('en').format(taught)}, and then given{' '}
          <span className="chip">{asked}</span>. They differ only in how they read.
        </p>
      </div>
      <div className="pair">
        {readings.map(({ tree, step, correct }, i) => (
          <div key={JSON.stringify(tree)} className="stack">
            <h3>{i === 0 ? 'Knows signed numbers' : 'Has never met a signed number'}</h3>
            <Tree node={tree} />
            <p className={`notice ${correct ? 'right' : 'wrong'}`}>
              {step ? <strong>{step}</strong> : 'It has no step'}
              {step && (correct ? ' is right.' : ' is wrong, and real students often make this mistake.')}
            </p>
          </div>
        ))}
      </div>
    </section>
  );
}
