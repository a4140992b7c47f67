import { type ReactNode, useEffect, useState } from 'react';

const EVENT = 'tutee-notice';

/** Puts a sentence at the foot of the page, in place of the last. Without one, it clears that. */
export function tell(message?: string): void {
  dispatchEvent(new CustomEvent(EVENT, { detail: message }));
}

export function Notice(): ReactNode {
  const [message, setMessage] = useState<string | null>();
  useEffect(() => {
    const show = (event: Event): void => setMessage((event as CustomEvent).detail);
    addEventListener(EVENT, show);
    return () => removeEventListener(EVENT, show);
  }, []);
  return (
    message && (
      <div className="toast row" role="alert">
        <p className="grow">{message}</p>
        <button type="button" onClick={() => tell()}>
          OK
        </button>
      </div>
    )
  );
}
