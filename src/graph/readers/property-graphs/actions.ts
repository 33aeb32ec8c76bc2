// The `:ACTION` column of neo4j-admin's incremental import: a row may update or delete an element of another row.
import type { Element, PropertyEdge, PropertyNode, Reading } from '../reading.ts';

/** `mergeInto` copies what is specific to the kind of element. */
function applyToElements<Item extends Element>(
  elements: Item[],
  getKey: (element: Item) => string,
  mergeInto?: (target: Item, update: Item) => void,
): Item[] {
  const created = Map.groupBy(
    elements.filter(({ action }) => !action),
    getKey,
  );
  for (const change of elements.filter(({ action }) => action)) {
    const key = getKey(change);
    if (change.action === 'delete') created.delete(key);
    // The base import may not be among the files.
    else if (!created.has(key)) created.set(key, [change]);
    else {
      for (const target of created.get(key) ?? []) {
        for (const [name, property] of change.properties) target.properties.set(name, property);
        for (const name of change.removedKeys ?? []) target.properties.delete(name);
        mergeInto?.(target, change);
      }
    }
  }
  return [...created.values()].flat();
}

function mergeLabels(target: PropertyNode, { labels, removedLabels = [] }: PropertyNode): void {
  target.labels = [...new Set([...target.labels, ...labels])].filter((label) => !removedLabels.includes(label));
}

export function applyActions(reading: Reading): void {
  const { nodes, edges } = reading;
  if (![nodes, edges].some((elements) => elements.some(({ action }) => action))) return;
  const deletedIds = new Set(nodes.filter(({ action }) => action === 'delete').map(({ id }) => id));
  const getEdgeKey = ({ from, type, to }: PropertyEdge): string => JSON.stringify([from, type, to]);
  reading.nodes = applyToElements(nodes, ({ id }) => id, mergeLabels);
  reading.edges = applyToElements(edges, getEdgeKey).filter(
    ({ from, to }) => !deletedIds.has(from) && !deletedIds.has(to),
  );
}
