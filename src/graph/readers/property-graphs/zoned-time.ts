const ZONED_DATE_TIME = /^\d{4}-\d\d-\d\dT[\d:.]{2,18}(?:Z|[+-][\d:]{2,8})?(\[[\w/+-]{1,40}\])?$/;

/**
 * Replaces the zone name in Neo4j's `2024-05-10T10:30[Europe/Oslo]` by its offset. `defaultZone` applies to a time with
 * neither. Any other text is returned unchanged.
 */
export function resolveTimeZone(text: string, defaultZone?: string): string {
  const match = ZONED_DATE_TIME.exec(text);
  const hasOffset = /T[\d:.]+[Z+-]/.test(match?.[0] ?? '');
  if (!match || (!match[1] && (hasOffset || !defaultZone))) return text;
  try {
    const zoned = Temporal.ZonedDateTime.from(match[1] ? text : `${text}[${defaultZone}]`, { offset: 'use' });
    return zoned.toString({ timeZoneName: 'never' });
  } catch {
    return text;
  }
}
