import type { ReactNode } from 'react';
import logo from './tutee.svg';

const ICONS = {
  undo: 'M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3',
  redo: 'm15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3',
  yes: 'm5 13 4.5 4.5L19 7',
  no: 'M6 6l12 12M18 6 6 18',
  next: 'M5 12h14m-6-6 6 6-6 6',
  back: 'M19 12H5m6-6-6 6 6 6',
  download: 'M12 4v11m-5-4 5 5 5-5M5 20h14',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  play: 'M7 5v14l12-7z',
  pause: 'M8 5v14M16 5v14',
  plus: 'M12 5v14M5 12h14',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  pencil: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  table: 'M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14',
  people: 'M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6M3 19a6 5 0 0 1 12 0M16 11a3 3 0 0 0 0-6M18 14.5a5 5 0 0 1 3 4.5',
  grid: 'M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM16.5 13v7M13 16.5h7',
};

export function Icon({ name }: { name: keyof typeof ICONS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Face(): ReactNode {
  return <img className="face" src={logo} alt="" />;
}

export function Brand(): ReactNode {
  return (
    <a className="brand" href="#/" aria-label="Tutee: all projects">
      <Face />
      <span>Tutee</span>
    </a>
  );
}
