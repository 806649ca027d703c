// Java's `String.format`, in the English locale.
const SPECIFIER = /%([-+0,]*)(\d*)(?:\.(\d+))?([a-z%])/g;

function converted(value: unknown, kind: string, precision: number | undefined): string {
  if (kind === 'f') return Number(value).toFixed(precision ?? 6);
  if (kind === 'x') return Number(value).toString(16);
  if (kind !== 'e') return String(value).slice(0, precision);
  const exponential = Number(value).toExponential(precision ?? 6);
  return exponential.replace(/[+-](?=\d$)/, '$&0');
}

function withFlags(text: string, flags: string, width: number): string {
  const grouped = flags.includes(',') ? text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ',')) : text;
  const [sign, digits] = grouped.startsWith('-') ? ['-', grouped.slice(1)] : [flags.includes('+') ? '+' : '', grouped];
  if (flags.includes('0')) return sign + digits.padStart(width - sign.length, '0');
  return flags.includes('-') ? (sign + digits).padEnd(width) : (sign + digits).padStart(width);
}

export function format(pattern: string, ...values: unknown[]): string {
  return pattern.replace(SPECIFIER, (_, flags: string, width: string, precision: string | undefined, kind: string) => {
    if (kind === 'n' || kind === '%') return kind === 'n' ? '\n' : '%';
    const text = converted(values.shift(), kind, precision === undefined ? undefined : Number(precision));
    return withFlags(text, flags, Number(width));
  });
}
