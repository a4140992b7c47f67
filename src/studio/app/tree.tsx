import type { ReactNode } from 'react';
import type { ParseNode } from '../../grammar/notation.ts';

export function Tree({ node }: { node: ParseNode }): ReactNode {
  const branch = ({ symbol, feature, text, start, end, children }: ParseNode): ReactNode => (
    <li key={`${start} ${end}`}>
      <span className="stem short" />
      {(children.length > 0 || feature) && (
        <span className="symbol">
          {children.length > 0 && <span>{symbol === '?' ? 'parts' : symbol}</span>}
          {feature && <mark className="lit-0">{feature}</mark>}
        </span>
      )}
      <span className={children.length > 0 ? 'stem short' : 'stem'} />
      {children.length > 0 ? <ul>{children.map(branch)}</ul> : <span className="leaf">{text}</span>}
    </li>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <figure className="sheet tree" tabIndex={0} aria-label={`Parse tree of ${node.text}`}>
      <ul>{branch(node)}</ul>
    </figure>
  );
}
