/** Told, as long work goes on, how much of it is done. */
export type OnProgress = (done: number, total: number) => void;
