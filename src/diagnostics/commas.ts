// Numbers that are written with a comma: for decimals, as in much of Europe, or between thousands, as in English.

const DECIMAL_COMMA = /^[+-]?\d*,\d+$/;
const THOUSANDS_BY_COMMA = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const THOUSANDS_BY_POINT = /^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+$/;

/** What to write instead, for each way in which the text can be read. Undefined if it is no such number. */
export function commaHint(text: string): string | undefined {
  const written = text.trim();
  const isDecimal = DECIMAL_COMMA.test(written) || THOUSANDS_BY_POINT.test(written);
  const [asDecimal, asGrouped] = [written.replaceAll('.', '').replace(',', '.'), written.replaceAll(',', '')];
  if (!THOUSANDS_BY_COMMA.test(written)) return isDecimal ? `It has a decimal comma; write ${asDecimal}.` : undefined;
  if (!isDecimal) return `A number has no commas; write ${asGrouped}.`;
  return `Write ${asGrouped} if the comma parts thousands, or ${asDecimal} if it is a decimal comma.`;
}
