// Numbers and moves as people read them.

const LONGEST_EXACT = 24;
const LONGEST_ON_AN_AXIS = 6;
const SECONDS_A_YEAR = 365 * 86400;
const UNITS = [
  ["billion years", 1e9 * SECONDS_A_YEAR],
  ["million years", 1e6 * SECONDS_A_YEAR],
  ["year", SECONDS_A_YEAR],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
const SIZES = [["GB", 1e9], ["MB", 1e6], ["kB", 1e3], ["bytes", 1]];

const superscript = (number) => String(number).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);

function scientific(digits) {
  return `about ${digits[0]}.${digits.slice(1, 3)} × 10${superscript(digits.length - 1)}`;
}

/** A whole number of any size: exact while that is readable. */
export function figure(number) {
  const digits = String(number);
  return digits.length > LONGEST_EXACT ? scientific(digits) : BigInt(digits).toLocaleString("en");
}

/** A round number, short enough for a plot's axis. */
export function axisFigure(number) {
  const digits = String(number);
  if (digits.length <= LONGEST_ON_AN_AXIS) return figure(number);
  return `${Number(digits.slice(0, 2)) / 10}×10${superscript(digits.length - 1)}`;
}

export function counted(number, noun) {
  return `${figure(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

export function duration(wholeSeconds) {
  const years = BigInt(wholeSeconds) / BigInt(SECONDS_A_YEAR);
  if (years >= 10n ** 12n) return `${scientific(String(years))} years`;
  const seconds = Number(wholeSeconds);
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS.at(-1);
  const amount = Math.round(seconds / size);
  return unit.endsWith("s") ? `${figure(amount)} ${unit}` : counted(amount, unit);
}

export function sizeInWords(bytes) {
  const [unit, size] = SIZES.find(([, size]) => bytes >= size) ?? SIZES.at(-1);
  return `${Number((bytes / size).toPrecision(3)).toLocaleString("en")} ${unit}`;
}

/** A typed whole number, or null. Its thousands may be grouped, but "1,5" is not 15. */
export function wholeNumber(text = "") {
  const isWhole = /^(\d+|\d{1,3}([\s,_]\d{2,3})*[\s,_]\d{3})$/.test(text.trim());
  return isWhole ? BigInt(text.replace(/\D/g, "")) : null;
}

export const alternatives = (words) => new Intl.ListFormat("en", { type: "disjunction" }).format(words);

export const smaller = (a, b) => (a < b ? a : b);

export const moveInWords = ({ disk, from, to }) => `disk ${disk} from ${from} to ${to}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
