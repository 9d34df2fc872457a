// Reads a number as people type it: "10 000", "0,5" or "1e-6". What could mean two things is refused.

export interface NumberRule {
  isWhole?: boolean;
  /** Both ends are allowed. */
  least?: number;
  most?: number;
  isPositive?: boolean;
}

export type NumberFault = 'notNumber' | 'ambiguous' | 'notWhole' | 'tooSmall' | 'tooLarge';

export function readNumber(typed: string, rule: NumberRule = {}): number | NumberFault {
  const text = typed.trim();
  if (!/^[+-]?((\d+|\d{1,3}(\s\d{3})+)([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) {
    return 'notNumber';
  }
  // 1,000 is a thousand in English and one in Russian. In Spanish, 1.000 is a thousand.
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text) && (rule.isWhole || text.includes(','))) {
    return 'ambiguous';
  }
  const number = Number(text.replace(/\s/g, '').replace(',', '.'));
  if (rule.isWhole && !Number.isInteger(number)) {
    return 'notWhole';
  }
  const { least = -Number.MAX_VALUE, most = rule.isWhole ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE } = rule;
  return number > most ? 'tooLarge' : number < least || (rule.isPositive && number <= 0) ? 'tooSmall' : number;
}

/** For a command line. A text that cannot be read goes as it is, so that the interpreter refuses it. */
export function plainNumber(typed: string, rule?: NumberRule): string {
  const number = readNumber(typed, rule);
  return typeof number === 'number' ? String(number) : typed;
}
