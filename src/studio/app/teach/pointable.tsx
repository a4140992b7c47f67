import type { ReactNode } from 'react';
import type { Field, Part } from '../../../perception/state.ts';

interface PointableProps {
  readonly field: Field;
  readonly name: string;
  readonly parts: readonly Part[];
  readonly onChange: (parts: readonly Part[]) => void;
}

/** A field's numbers, words and signs as switches. Chosen ones that touch make one part. */
export function Pointable({ field, name, parts, onChange }: PointableProps): ReactNode {
  const tokens = [...field.value.matchAll(/\d+(?:\.\d+)?|[\p{L}\p{M}]+|\S/gu)].map(({ 0: text, index: start }) => {
    const end = start + text.length;
    return {
      text,
      start,
      end,
      on: parts.some((part) => part.field === field.id && part.start <= start && end <= part.end),
    };
  });
  const toggle = (toggled: number): void => {
    const own: Part[] = [];
    for (const { start, end } of tokens.filter(({ on, start }) => on !== (start === toggled))) {
      own.push({ field: field.id, start: own.at(-1)?.end === start ? own.pop()!.start : start, end });
    }
    onChange([...parts.filter((part) => part.field !== field.id), ...own]);
  };
  return tokens.map(({ text, start, on }) => (
    <button
      type="button"
      key={start}
      className="token"
      aria-pressed={on}
      aria-label={`${text} in ${name}`}
      onClick={() => toggle(start)}
    >
      {text}
    </button>
  ));
}
