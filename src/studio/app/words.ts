export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Rounded down, so that nothing short of certain reads as 100%. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}
