// The unit that a label gives its numbers: "height (cm)", "height in feet", "height_m".
import { createWordMap, createWordSet, isKnown, isPlural, lookUp } from '../../common/english/index.ts';

const SYMBOLS = createWordMap(`m=meters km=kilometers cm=centimeters mm=millimeters nm=nanometers kg=kilograms g=grams
  mg=milligrams ft=feet mi=miles lb=pounds lbs=pounds oz=ounces km2=square_kilometers km²=square_kilometers
  sq_km=square_kilometers sqkm=square_kilometers m2=square_meters m²=square_meters sqm=square_meters
  sq_m=square_meters sqft=square_feet sq_ft=square_feet sq_mi=square_miles ha=hectares s=seconds sec=seconds
  secs=seconds ms=milliseconds min=minutes mins=minutes h=hours hrs=hours yrs=years usd=US_dollars $=dollars eur=euros
  €=euros gbp=pounds £=pounds %=percent mph=miles_per_hour km/h=kilometers_per_hour kmh=kilometers_per_hour
  kph=kilometers_per_hour °c=degrees_Celsius celsius=degrees_Celsius °f=degrees_Fahrenheit
  fahrenheit=degrees_Fahrenheit kcal=kilocalories ml=milliliters kw=kilowatts kwh=kilowatt-hours hp=horsepower
  kb=kilobytes mb=megabytes gb=gigabytes tb=terabytes mhz=megahertz ghz=gigahertz mah=milliampere-hours bpm=beats_per_minute`);
const METRIC =
  /^(kilo|centi|milli|micro|nano|mega|giga|tera)?((met(er|re)|gram|lit(er|re)|watt|byte|volt|second)s|hertz)$/;
const NAMES =
  createWordSet(`feet inches miles yards pounds ounces tons tonnes acres hectares gallons knots minutes hours days
  weeks months years dollars euros cents yen credits kelvin percent horsepower millions thousands billions`);
const DIMENSIONS = createWordSet('square cubic nautical metric');
/** At the end of a label, these may as well be what is counted ("vacation days") or an abbreviation ("price min"). */
const AMBIGUOUS = createWordSet('years days hours credits weeks months yards min s h hp');
const SPANS = createWordSet('in lifespan age duration period time term length life runtime tenure experience');
const QUALIFIERS = createWordSet('max avg est net old new raw');
const COUNTING = createWordSet('of per number num total');

function findUnit(text: string): string | undefined {
  const lower = text.toLowerCase();
  return SYMBOLS.get(lower) ?? (METRIC.test(lower) || NAMES.has(lower) ? lower : undefined);
}

/** Brackets hold a unit ("base pairs", "kJ/mol") unless they hold a qualifier ("estimated", "2020"). */
export function parseBracketedUnit(aside: string): string | undefined {
  const text = aside.trim().replace(/^in /, '');
  const words = text.split(/[ -]/);
  const isSymbol = words.length === 1 && /\D/.test(text);
  const isUnit = isSymbol
    ? text.length <= 3 || !isKnown(text) || isPlural(text) || lookUp(text).topic === 'quantity'
    : !/^(per|as|at|by|for|of|with|including|excluding|all)$/.test(words[0]) &&
      words.some((word) => isPlural(word) || findUnit(word));
  return findUnit(text) ?? (isUnit && !QUALIFIERS.has(text) ? text : undefined);
}

/** Takes a unit off the end of a label's words. */
export function splitUnit(words: string[]): { words: string[]; unit?: string } {
  const pair = words.slice(-2).join(' ');
  const isPair = words.length > 2 && (SYMBOLS.has(pair) || DIMENSIONS.has(words[words.length - 2]));
  const last = words[words.length - 1];
  const unit = isPair ? (SYMBOLS.get(pair) ?? (findUnit(last) && pair)) : findUnit(last);
  const rest = words.slice(0, isPair ? -2 : -1);
  const previous = rest.at(-1);
  if (!unit || !previous || COUNTING.has(previous) || (AMBIGUOUS.has(last) && !SPANS.has(previous))) return { words };
  return { words: previous === 'in' && rest.length > 1 ? rest.slice(0, -1) : rest, unit };
}
