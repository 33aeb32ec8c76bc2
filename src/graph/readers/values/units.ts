// Numbers with a unit or a scale word in the cell, such as "4 kg" and "$1.2 million".
import { findMode } from '../../../common/index.ts';
import { formatPlainNumber } from '../../store/index.ts';
import { isNumber } from './numbers.ts';

/** For each dimension: a unit's size in the base unit, its symbol, and its other spellings. */
const DIMENSIONS: Record<string, string> = {
  mass: `0.001 mg milligram; 1 g gram gramme gr; 1000 kg kilogram kilo kgs; 1000000 t tonne; 28.349523125 oz ounce;
    453.59237 lb lbs pound`,
  length: `0.001 mm millimetre millimeter; 0.01 cm centimetre centimeter; 1 m metre meter; 1000 km kilometre kilometer;
    0.0254 in inch inches; 0.3048 ft foot feet; 0.9144 yd yard; 1609.344 mi mile`,
  area: '1 m² m2 sqm; 10000 ha hectare; 1000000 km² km2 sqkm; 4046.8564224 acres acre; 2589988.110336 mi² mi2 sqmi; 0.09290304 ft² sqft',
  volume: '1 ml millilitre milliliter; 10 cl; 100 dl; 1000 L l litre liter; 1000000 m³ m3',
  time: '0.001 ms; 1 seconds second sec s; 60 minutes minute min; 3600 hours hour hr h; 86400 days day; 604800 weeks week; 2629800 months month; 31557600 years year yr',
  speed: '1 km/h kph kmh; 3.6 m/s; 1.609344 mph; 1.852 knots knot',
  power: '1 W watt; 1000 kW; 1000000 MW; 1000000000 GW',
  energy: '1 kJ; 4.184 kcal',
  data: '1 kB KB; 1000 MB; 1000000 GB; 1000000000 TB',
  celsius: '1 °C',
  fahrenheit: '1 °F',
};
/** Units that cannot be converted. */
const OTHER_UNIT =
  /^(?:each|ea|pcs?|pieces?|items?|units?|box(?:es)?|packs?|dozen|cups?|tbsp|tsp|pinch|tons?|gal(?:lons?)?|pints?|[CFK%]|\p{Sc}|USD|EUR|GBP|JPY)$/iu;
const SCALES = new Map(
  Object.entries({ thousand: 1e3, k: 1e3, million: 1e6, mn: 1e6, billion: 1e9, bn: 1e9, trillion: 1e12 }),
);
/** These are scales only after a currency sign: "5m" is a length, and "4K" a resolution. */
const MONEY_SCALES = new Map(Object.entries({ k: 1e3, m: 1e6, b: 1e9 }));
const QUANTITY = /^([^\p{L}]{1,30}?) ?([\p{L}°][\p{L}\d°²³/. ]{0,15})$/u;
const EXACT_DIGITS = 12;
/** For factors that are not powers of ten, which would add digits that nobody measured. */
const ROUNDED_DIGITS = 5;

interface Unit {
  dimension: string;
  symbol: string;
  size: number;
}

export interface Quantity {
  /** The number as it is written. */
  number: string;
  unit: Unit;
}

const NO_UNIT: Unit = { dimension: 'number', symbol: '', size: 1 };
const UNITS = new Map<string, Unit>();
for (const [dimension, definitions] of Object.entries(DIMENSIONS)) {
  for (const [size, ...names] of definitions.split(';').map((definition) => definition.trim().split(' '))) {
    for (const name of names) UNITS.set(name, { dimension, symbol: names[0], size: Number(size) });
  }
}

function findUnit(text: string): Unit | undefined {
  const name = text.replace(/[. ]/g, '');
  // The case of a single letter matters: "5G" and "3M" are names.
  const lower = name.length > 1 ? name.toLowerCase() : name;
  return UNITS.get(name) ?? UNITS.get(lower) ?? (lower.length > 3 ? UNITS.get(lower.replace(/s$/, '')) : undefined);
}

export function isUnit(text: string): boolean {
  return findUnit(text) !== undefined || OTHER_UNIT.test(text);
}

/** A number with no unit has the dimension "number". */
export function parseQuantity(text: string): Quantity | undefined {
  if (isNumber(text)) return { number: text, unit: NO_UNIT };
  const [, number, word] = QUANTITY.exec(text) ?? [];
  // "1990s" is a decade.
  if (!word || !isNumber(number) || /^\d+0s$/.test(text)) return undefined;
  const isMoney = /\p{Sc}/u.test(number);
  const size = isMoney
    ? (MONEY_SCALES.get(word.toLowerCase()) ?? SCALES.get(word.toLowerCase()))
    : SCALES.get(word.length > 1 ? word.toLowerCase() : word);
  const unit = size ? { ...NO_UNIT, size } : findUnit(word);
  return unit && { number, unit };
}

/** The unit that `quantities` are converted to: the commonest. Undefined if they differ in dimension. */
export function findCommonUnit(quantities: Quantity[]): Unit | undefined {
  const [{ unit: first }] = quantities;
  if (quantities.some(({ unit }) => unit.dimension !== first.dimension)) return undefined;
  return first.dimension === 'number' ? NO_UNIT : findMode(quantities.map(({ unit }) => UNITS.get(unit.symbol)));
}

/** `value` is in plain decimal digits. */
export function convertValue(value: string, from: Unit, to: Unit): string {
  if (from.size === to.size) return value;
  const factor = from.size / to.size;
  const isExact = factor.toPrecision(EXACT_DIGITS).replace(/e.*|[.0]/g, '').length <= 2;
  return formatPlainNumber(Number((Number(value) * factor).toPrecision(isExact ? EXACT_DIGITS : ROUNDED_DIGITS)));
}
