// The unit and scale that a header states: "height (cm)", "revenue in millions", "gross_usd_m".
import { createWordMap, createWordSet, fold, isPlural } from '../../../common/english/index.ts';
import type { Scale } from '../../../common/index.ts';

export interface Measure {
  unit?: string;
  scale?: Scale;
}

const SYMBOLS = createWordMap(`m=meters km=kilometers kms=kilometers cm=centimeters mm=millimeters nm=nanometers
  kg=kilograms kgs=kilograms g=grams mg=milligrams mcg=micrograms μg=micrograms ft=feet mi=miles lb=pounds lbs=pounds
  oz=ounces in=inches inch=inches km2=square_kilometers sqkm=square_kilometers m2=square_meters sqm=square_meters
  sqft=square_feet ft2=square_feet mi2=square_miles sqmi=square_miles m3=cubic_meters cm3=cubic_centimeters
  km3=cubic_kilometers cc=cubic_centimeters ha=hectares s=seconds sec=seconds secs=seconds ms=milliseconds min=minutes
  mins=minutes h=hours hr=hours hrs=hours d=days yr=years yrs=years usd=US_dollars us$=US_dollars $=dollars eur=euros
  €=euros gbp=pounds £=pounds inr=rupees jpy=yen aud=Australian_dollars cad=Canadian_dollars chf=Swiss_francs %=percent
  pct=percent mph=miles_per_hour kmh=kilometers_per_hour kph=kilometers_per_hour kt=knots kts=knots c=degrees_Celsius
  °c=degrees_Celsius celsius=degrees_Celsius f=degrees_Fahrenheit °f=degrees_Fahrenheit fahrenheit=degrees_Fahrenheit
  k=kelvins kelvin=kelvins deg=degrees °=degrees kcal=kilocalories kj=kilojoules l=liters ml=milliliters w=watts
  kw=kilowatts mw=megawatts mwe=megawatts gw=gigawatts kwh=kilowatt-hours mwh=megawatt-hours gwh=gigawatt-hours
  twh=terawatt-hours hp=horsepower bhp=horsepower v=volts kb=kilobytes mb=megabytes gb=gigabytes tb=terabytes hz=hertz
  khz=kilohertz mhz=megahertz ghz=gigahertz mah=milliampere-hours bpm=beats_per_minute rpm=revolutions_per_minute
  mpg=miles_per_gallon t=tonnes ly=light-years au=astronomical_units db=decibels mbar=millibars hpa=hectopascals
  kpa=kilopascals mpa=megapascals psi=pounds_per_square_inch ppm=parts_per_million mol=moles ppb=parts_per_billion um=micrometers μm=micrometers yd=yards ltr=liters gal=gallons meter=meters metre=meters masl=meters
  cfs=cubic_feet_per_second m3s=cubic_meters_per_second mbps=megabits_per_second`);
const METRIC =
  /^(kilo|centi|milli|micro|nano|mega|giga|tera)?((met(er|re)|gram|lit(er|re)|watt|byte|volt|second)s|hertz)$/;
const UNIT_NAMES =
  createWordSet(`feet inches miles yards pounds ounces tons tonnes acres hectares gallons knots minutes hours
  days weeks months years dollars euros cents yen rupees credits percent horsepower degrees barrels bits`);
const DIMENSIONS = createWordMap(
  'sq=square square=square cu=cubic cubic=cubic nautical=nautical metric=metric light=light',
);
const SCALE_WORDS = createWordMap(`thousand=thousand thousands=thousand 000=thousand 000s=thousand 1000s=thousand
  x1000=thousand k=thousand million=million millions=million mil=million mill=million mln=million mn=million m=million
  mm=million billion=billion billions=billion bn=billion bil=billion b=billion trillion=trillion trillions=trillion`);
const POPULATION_BASES = createWordMap('1000=1,000 1,000=1,000 100000=100,000 100,000=100,000 100k=100,000');
const FILLERS = createWordSet('in of');
const CURRENCY = /dollars|euros|rupees|yen|francs|pounds/;

/** `tokens` in lower case, such as `sq km` or `km per h`. */
function parseUnit(tokens: string[]): string | undefined {
  const perIndex = tokens.findIndex((token) => token === 'per' || token === '/');
  if (perIndex >= 0) {
    const [before, after] = [tokens.slice(0, perIndex), tokens.slice(perIndex + 1)];
    const base = after.length === 1 ? POPULATION_BASES.get(after[0]) : undefined;
    const denominator = base ?? parseUnit(after) ?? parseUnit([`${after.join(' ')}s`]);
    if (!denominator) return undefined;
    const rate = `per ${denominator.replace(/s\b/, '').replace('feet', 'foot')}`;
    // "goals per minute" is a name, where "per km2" is a density's unit.
    if (!before.length) return base || denominator.startsWith('square') ? rate : undefined;
    const numerator = parseUnit(before);
    return numerator && `${numerator} ${rate}`;
  }
  const [first, ...rest] = tokens;
  if (!rest.length) return SYMBOLS.get(first) ?? (METRIC.test(first) || UNIT_NAMES.has(first) ? first : undefined);
  if (first === 'us' && /^(\$|dollars)$/.test(rest.join(' '))) return 'US dollars';
  if (first === 'km' && rest.join(' ') === 'h') return SYMBOLS.get('kmh');
  const unit = parseUnit(rest);
  if (/^deg(rees)?$/.test(first) && unit?.startsWith('degrees')) return unit;
  return unit && DIMENSIONS.has(first) ? `${DIMENSIONS.get(first)} ${unit}` : undefined;
}

/** Every reading of `tokens` as a unit, a scale or both: `m` is meters or millions. */
export function parseMeasures(tokens: string[]): Measure[] {
  const lowerCase = tokens.map((token) => token.toLowerCase());
  const words = lowerCase.filter((word, index) => !FILLERS.has(word) || index === tokens.length - 1);
  if (!words.length || words.length > 5) return [];
  const unit = parseUnit(words);
  const measures: Measure[] = unit ? [{ unit }] : [];
  for (const index of new Set([0, words.length - 1])) {
    const scale = SCALE_WORDS.get(words[index]) as Scale | undefined;
    if (!scale) continue;
    const scaledUnit = words.length > 1 ? parseUnit(words.toSpliced(index, 1)) : undefined;
    if (words.length === 1 && words[0] !== 'mm') measures.push({ scale });
    else if (scaledUnit && (words[index].length > 2 || CURRENCY.test(scaledUnit)))
      measures.push({ unit: scaledUnit, scale });
  }
  return measures;
}

/** As `parseMeasures`, for the text in brackets, which may also be any plural: "base pairs", "% of GDP". */
export function parseBracketedMeasures(tokens: string[]): Measure[] {
  const measures = parseMeasures(tokens);
  if (measures.length) return measures;
  const words = tokens[0] === 'in' ? tokens.slice(1) : tokens;
  const whole = words.slice(words[1] === 'of' ? 2 : 1).map((word) => word.replace(/^\p{Lu}\p{Ll}+$/u, fold));
  if (words[0] === '%') return [{ unit: ['percent of', ...whole].join(' ') }];
  const isNamed = words.length <= 3 && words.every((word) => /^\p{L}{3,}$/u.test(word)) && isPlural(words.at(-1) ?? '');
  return isNamed && words[0] !== 'per' ? [{ unit: words.join(' ') }] : [];
}
