/** For `cover`: no row gets another question until every row that can has had as many. */
export class Coverage {
  readonly rowCount: number;
  private readonly questionCounts = new Map<number, number>();
  private maxPerRow = 1;
  private rowsAtMax = 0;

  constructor(rowCount: number) {
    this.rowCount = rowCount;
  }

  get isPassComplete(): boolean {
    return this.rowsAtMax >= this.rowCount;
  }

  hasRoom(row: number): boolean {
    return (this.questionCounts.get(row) ?? 0) < this.maxPerRow;
  }

  add(row: number): void {
    const count = (this.questionCounts.get(row) ?? 0) + 1;
    this.questionCounts.set(row, count);
    if (count === this.maxPerRow) this.rowsAtMax++;
  }

  startNextPass(): void {
    this.maxPerRow++;
    this.rowsAtMax = 0;
  }
}
