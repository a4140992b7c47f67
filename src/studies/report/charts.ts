import * as Plot from '@observablehq/plot';
import { distinct } from '../../base/counting.ts';
import type { Html } from './page.ts';
import { CHARACTER_WIDTH, INK, legendFor, standaloneSvg, WIDTH } from './svg.ts';

export interface LinePoint {
  readonly series: string;
  readonly x: number;
  readonly y: number;
  /** An interval, drawn as a band. */
  readonly low?: number;
  readonly high?: number;
  /** The title of the small multiple that it belongs to. */
  readonly panel?: string;
}

export interface LineChart {
  /** Series and panels are shown in the order in which they first appear. */
  readonly points: readonly LinePoint[];
  readonly xLabel: string;
  /** Say whether a rate is of error or of success. */
  readonly yLabel: string;
  /** By default, from 0 to the greatest value. */
  readonly yDomain?: readonly [number, number];
  /** Series to draw dashed and without dots, such as a model's predictions. */
  readonly dashed?: readonly string[];
  /** For a series, another whose colour it shares. */
  readonly colouredLike?: ReadonlyMap<string, string>;
}

const PANELS_ACROSS = 4;
const MOST_DOTS = 60;

/** Lines, with bands where points have intervals, and as small multiples where they have panels. */
export function lineChart({ points, xLabel, yLabel, yDomain, dashed = [], colouredLike }: LineChart): Html {
  const legend = legendFor(distinct(points.map(({ series }) => series)), dashed, colouredLike);
  const panels = distinct(points.flatMap(({ panel }) => panel ?? []));
  const across = Math.min(panels.length, PANELS_ACROSS);
  const place = (panel: string | undefined): number => panels.indexOf(panel!);
  const facets = <T>(panelOf: (item: T) => string | undefined): Plot.MarkOptions =>
    across
      ? { fx: (item: T) => place(panelOf(item)) % across, fy: (item: T) => Math.floor(place(panelOf(item)) / across) }
      : {};
  const inPanel = facets((point: LinePoint) => point.panel);
  const xs = distinct(points.map(({ x }) => x));
  const lines = legend.map((entry) => ({ ...entry, own: points.filter(({ series }) => series === entry.name) }));
  const greatest = points.reduce((most, { y, high = y }) => Math.max(most, high || 0), 0);
  return standaloneSvg(`${yLabel} by ${xLabel}`, legend, {
    height: across ? 70 + 150 * Math.ceil(panels.length / across) : 360,
    marginTop: across ? 48 : 28,
    marginBottom: 42,
    marginLeft: 48,
    x: {
      label: xLabel,
      labelAnchor: 'center',
      labelArrow: 'none',
      inset: 6,
      ticks: Math.min(across ? 4 : 12, Math.max(1, xs.length - 1)),
      tickFormat: xs.every(Number.isInteger) ? (x: number) => (Number.isInteger(x) ? String(x) : '') : undefined,
    },
    y: {
      label: yLabel,
      labelArrow: 'none',
      domain: yDomain ?? [0, greatest || 1],
      nice: !yDomain,
      grid: true,
      ticks: across ? 3 : 6,
    },
    fx: { axis: null, padding: 0.08 },
    fy: { axis: null, padding: 0.26 },
    marks: [
      lines.map(({ own, colour }) => {
        const banded = own.filter(({ low }) => low !== undefined);
        const band = { x: 'x', y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.16, ...inPanel };
        return banded.length > 0 ? Plot.areaY(banded, band) : null;
      }),
      lines.map(({ own, colour, dash, name }) => [
        Plot.line(own, { x: 'x', y: 'y', stroke: colour, strokeWidth: 2, strokeDasharray: dash, ...inPanel }),
        dashed.includes(name) || xs.length > MOST_DOTS
          ? null
          : Plot.dot(own, { x: 'x', y: 'y', fill: colour, r: across ? 1.8 : 2.5, ...inPanel }),
      ]),
      Plot.text(panels, {
        text: (panel: string) => shortened(panel, (WIDTH - 100) / across),
        frameAnchor: 'top-left',
        dy: -16,
        fontWeight: 600,
        ...facets((panel: string) => panel),
      }),
    ],
  });
}

interface Estimate {
  readonly label: string;
  /** Rows with one label and several series are drawn as a group. */
  readonly series?: string;
  readonly value: number;
  readonly low?: number;
  readonly high?: number;
}

export interface EstimateChart {
  /** Shown from the top down. */
  readonly estimates: readonly Estimate[];
  readonly xLabel: string;
  /** Bars from zero, instead of dots. */
  readonly bars?: boolean;
  /** A value to mark with a line, such as 0 for differences. */
  readonly reference?: number;
  readonly xDomain?: readonly [number, number];
}

/** A dot or a bar for each estimate, with its interval. */
export function estimateChart({ estimates, xLabel, bars = false, reference, xDomain }: EstimateChart): Html {
  const legend = legendFor(distinct(estimates.map(({ series = '' }) => series)));
  const labels = distinct(estimates.map(({ label }) => label));
  const marginLeft = Math.min(WIDTH / 2, 16 + CHARACTER_WIDTH * Math.max(0, ...labels.map(({ length }) => length)));
  const colour = ({ series = '' }: Estimate): string => legend.find(({ name }) => name === series)!.colour;
  const row = { fy: 'label', y: ({ series = '' }: Estimate) => series };
  return standaloneSvg(xLabel, legend, {
    height: 52 + labels.length * (12 + 16 * legend.length),
    marginTop: 8,
    marginBottom: 44,
    marginLeft,
    x: {
      label: xLabel,
      labelAnchor: 'center',
      labelArrow: 'none',
      domain: xDomain,
      nice: !xDomain,
      grid: true,
      inset: bars ? 0 : 10,
    },
    y: { axis: null, type: 'band', domain: legend.map(({ name }) => name) },
    fy: {
      label: null,
      domain: labels,
      padding: 0.25,
      tickFormat: (label: string) => shortened(label, marginLeft - 16),
    },
    color: { type: 'identity' },
    marks: [
      reference === undefined ? null : Plot.ruleX([reference], { strokeOpacity: 0.6 }),
      bars ? Plot.barX(estimates, { ...row, x: 'value', fill: colour }) : null,
      Plot.ruleY(estimates, { ...row, x1: 'low', x2: 'high', stroke: bars ? INK : colour, strokeWidth: 2 }),
      bars ? null : Plot.dot(estimates, { ...row, x: 'value', fill: colour, r: 4.5 }),
    ],
  });
}

function shortened(text: string, width: number): string {
  const room = Math.floor(width / CHARACTER_WIDTH);
  const characters = [...text];
  return characters.length > room ? `${characters.slice(0, room - 1).join('')}…` : text;
}
