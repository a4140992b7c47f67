/** Worked rows on sale prices: price, percent, discount and sale price. */
export const SALE_ROWS = [
  [80, 25],
  [150, 10],
  [60, 35],
  [240, 15],
  [40, 45],
  [320, 5],
  [180, 20],
  [700, 12],
].map(([price, percent]) => [price, percent, (price * percent) / 100, price - (price * percent) / 100]);
