import { nameWords } from '../../sql/words.ts';

const SECRET = new RegExp(
  `password|passwd|passphrase|passcode|\\b(?:${[
    'pwd|pw|(?:user|db|smtp|login) pass|secret|token|otp|totp|credentials?|pin(?! code)|cvv|cvc|ssn|iban|pan',
    '(?:access|refresh|auth|api|session|reset)(?:token|secret)|(?:api|private|access|secret|auth|session|activation) ?key',
    '(?:credit|debit) ?card|(?:card|cc) ?(?:number|num|no|nr)|(?:security|recovery|verification) (?:codes?|answer)',
    'social security|national insurance|passport|bank account',
  ].join('|')})\\b`,
);
/** What is said about a secret, such as `password_changed_at` or `credit_card_type`, is not one. */
const ABOUT_A_SECRET =
  /^(?:is|has|paid by) |\b(?:at|on|date|time|expiry|expires|type|brand|count|fees?|amount|price|total|sales|id|last 4|country)$/;
const BARE_SECRET = /^(?:pass|hash|salt|key|number)$/;
const HOLDS_SECRETS =
  /\b(?:users?|logins?|credentials?|passwords?|tokens?|secrets?|keys?|sessions?|(?:credit|payment) ?cards?)$/;

export function hasSensitiveName(table: string, column: string): boolean {
  const name = nameWords(column).join(' ');
  if (BARE_SECRET.test(name)) return HOLDS_SECRETS.test(nameWords(table).join(' '));
  return SECRET.test(name) && !ABOUT_A_SECRET.test(name);
}

const HASH_OR_TOKEN =
  /^(?:\$(?:2[abxy]?|argon2\w*|scrypt|P|[156y])\$\S{20}|pbkdf2[_:]\S{20}|eyJ[\w-]{8,}\.[\w-]{8,}\.|(?:sk|rk)_(?:live|test)_\w{10}|(?:shpat|ghp|xox[bp])[_-]\S{20}|-----BEGIN [A-Z ]*PRIVATE KEY)/;

function isCardNumber(text: string): boolean {
  const digits = text.replace(/[ -]/g, '');
  if (!/^(?:3[47]\d{13}|[2-6]\d{15})$/.test(digits)) return false;
  const luhn = [...digits].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return luhn.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** Whether a column holds secrets whatever it is called. One long number in ten passes for a card by chance. */
export function looksSensitive(values: string[]): boolean {
  return values.some((value) => HASH_OR_TOKEN.test(value)) || values.filter(isCardNumber).length * 2 > values.length;
}
