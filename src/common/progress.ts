/** Long work reports here. `total` is absent where it cannot be known. */
export type OnProgress = (stage: string, done: number, total?: number) => void;
