// Numbers have a decimal point in every language, as in a model's text and in the classic report.

export function fixed(value: number, decimals = 3): string {
  if (Number.isNaN(value)) {
    return '';
  }
  return Math.abs(value) >= 1e15 ? value.toExponential(decimals) : value.toFixed(decimals);
}

/** For a live display or an axis: a few significant digits, and no trailing zeros. */
export function brief(value: number, digits = 4): string {
  if (Number.isNaN(value)) {
    return '';
  }
  return Math.abs(value) >= 10 ** digits ? fixed(value, 0) : String(Number(value.toPrecision(digits)));
}
