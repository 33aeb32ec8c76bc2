// A set of nodes or literals as one flat SELECT, and the operations that combine such sets.

/** Denotes `SELECT value FROM table WHERE conditions`. No value is null, and no subquery is correlated with it. */
export interface Selection {
  table: string;
  value: string;
  conditions: string[];
  /** The index of the members' node mapping; undefined for literals. */
  nodes: number | undefined;
  /** No two rows of `table` have one value, so conditions on a value and on its row are equivalent. */
  isUnique: boolean;
  /** The only member as a SQL literal, if it is known. */
  constant?: string;
}

export function formatSelect({ table, conditions }: Pick<Selection, 'table' | 'conditions'>, columns: string): string {
  const where = conditions.length > 0 ? ` WHERE ${[...new Set(conditions)].join(' AND ')}` : '';
  return `SELECT ${columns}${table && ` FROM ${table}`}${where}`;
}

export function formatMembers(selection: Selection): string {
  return formatSelect(selection, selection.value);
}

function isSameColumn(a: Selection, b: Selection): boolean {
  return a.table === b.table && a.value === b.value;
}

/** Both hold the same kind of member. */
export function intersectSelections(base: Selection, other: Selection): Selection {
  const conditions =
    isSameColumn(base, other) && (base.isUnique || other.isUnique)
      ? other.conditions
      : [other.constant ? `${base.value} = ${other.constant}` : `${base.value} IN (${formatMembers(other)})`];
  return { ...base, constant: undefined, conditions: [...base.conditions, ...conditions] };
}

export function subtractSelections(base: Selection, other: Selection): Selection {
  const condition = `${base.value} NOT IN (${formatMembers(other)})`;
  return { ...base, constant: undefined, conditions: [...base.conditions, condition] };
}

export function uniteSelections(selections: Selection[]): Selection {
  const [first] = selections;
  if (selections.every((selection) => isSameColumn(first, selection))) {
    const alternatives = selections.map(({ conditions }) => conditions.join(' AND ') || 'TRUE');
    return { ...first, constant: undefined, conditions: [`(${alternatives.join(' OR ')})`] };
  }
  const members = selections.map((selection) => formatSelect(selection, `${selection.value} AS member`));
  return {
    table: `(${members.join(' UNION ')})`,
    value: 'member',
    conditions: [],
    nodes: first.nodes,
    isUnique: false,
  };
}
