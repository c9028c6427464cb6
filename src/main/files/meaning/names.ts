import { monthNumber, readDate } from '../values/dates.ts';

/** `OrderID`, `order_id` and `Order Id` all give `order id`. */
export function headerWords(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?=[#%])|(?<=[#%])/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}#%\p{Sc}]+/gu, ' ')
    .trim();
}

/** Equal for two headers that name the same column. */
export const headerKey = (name: string): string => headerWords(name).replaceAll(' ', '') || name;

/** Without accents, beside which a pattern sees no end of a word. */
export const plainWords = (name: string): string => headerWords(name).normalize('NFD').replace(/\p{M}/gu, '');

const named = (pattern: RegExp) => (name: string) => pattern.test(plainWords(name));

/** Digits that are never a number, however they look. */
export const namesCode = named(
  /\b(post(al)? ?code|zip ?(code)?|plz|sku|(tele)?phone|mobile|tel|fax|bar ?code|ean|upc|gtin|isbn|iban|sort ?code|last ?4|pan suffix)( ?(\d+|no|number|code|id))?$|^(account ?(no|number)|kontonummer|card ?(no|number))$/,
);

export const namesIdentifier = (name: string): boolean =>
  namesCode(name) ||
  /(^| )(id|no|nr|num|number|code|ref|reference|key|handle|uuid|#)$|^(id|invoice|order|receipt)$|^id |nummer$|^(n|numero) |(order|customer|product|item|user|store|employee|invoice|transaction|sales?)(id|no|number|code)$/.test(
    headerWords(name),
  );

/** Where 8, 10 and 12 beside S and M are labels, not numbers with mistakes among them. */
export const namesLabel = named(
  /\b(name|title|description|size|model|notes?|comments?|memo|address ?\d?|version|type|status|category|grade|option ?\d? value)$/,
);

/** What was sold, as against who bought it or when. */
export const namesItem = named(
  /\b(line ?items?|items?|products?|sku|description|beschreibung|title|dish|service|goods|artikel\w*|article|produit|produkt|producto|objet)\b/,
);

export const namesDate = named(
  /date\b|^date|datum|fecha|timestamp|\b(created|updated|modified|since|day|time|dob|at|on)( utc)?$|(buchungs|valuta)tag/,
);

/** Numbers that place a row and measure nothing. */
export const namesPosition = named(
  /^(fiscal |calendar |order )?(year|month|day|week|quarter|hour|table|till|register|seat|jahr|monat)$|\b(age|position|rank|index|lat|latitude|lon|lng|longitude|rating|score)$/,
);

export const namesQuantity = named(
  /\b(qty|quantity|units|count|stock|inventory|pieces|menge|anzahl|cantidad|quantite|quantita|aantal)\b|^(number|no|#) of |\b(items sold|on hand)\b/,
);

export const namesPrice = (name: string): boolean =>
  /price|preis\b|\b(prix|precio|prezzo|prijs|rrp|msrp|each|per|sold for|(unit|item) cost|unit amount)\b/.test(
    headerWords(name),
  ) && !/gesamt|\b(total|subtotal|ext|extended|sum|line price|shipping|delivery)\b/.test(headerWords(name));

export const namesMoney = named(
  /amount|total|revenue|price|betrag|umsatz|gesamt|steuer\b|\b(amt|sales?|costs?|fees?|tax|taxes|vat|gst|shipping|freight|postage|discounts?|refunds?|refunded|profit|net|gross|paid|payment|spent|spend|debit|credit|income|expenses?|tips?|turnover|takings|salary|budget|commission|money (in|out)|(order|invoice|stock|inventory) value|withdrawals?|deposits?|cash|rabatt|summe|montant|importe|bedrag)\b|\p{Sc}/u,
);

/** Money that could be what a whole order came to. */
export const namesTotal = named(
  /total|gesamt|summe|\b(amount|paid|payment|charged|value|sales?|gross|revenue|takings|betrag|montant|importe)\b/,
);

export const namesBalance = (name: string): boolean =>
  /balance|\b(kontostand|saldo|solde|running|cumulative|ytd)\b/.test(headerWords(name)) &&
  !/\b(due|outstanding|owed|change|impact)\b/.test(headerWords(name));

export const namesRate = named(
  /\b((?<!(shipping|delivery|postage) )rate|ratio|percent|percentage|pct|average|avg)\b|%/,
);

export const namesPivotRows = named(/^(row labels|zeilenbeschriftungen|etiquettes de lignes|etiquetas de fila)$/);

export const namesCurrency = named(/\b(currency|ccy|wae?hrung|devise|moneda)( code)?$/);

/** Where Jan-26 is a month and not the 26th of January. */
export const namesMonth = named(/\b(month|period|monat|mois|mes)$/);

export const isYear = (text: string): boolean => /^(19|20)\d\d$/.test(text.trim());

/** What a header such as 2024, M03, Q1 2024, March or Jan-24 stands for. */
export function periodOf(name: string): 'Year' | 'Month' | 'Period' | undefined {
  const words = headerWords(name);
  if (/^(fy ?)?(19|20)\d\d$|^fy ?\d\d$/.test(words)) return 'Year';
  const [, month] = /^(?:\d{4} )?(\p{L}{3,}) ?(?:\d\d|\d{4})?$/u.exec(words) ?? [];
  if (/^(m|month ?)(0?[1-9]|1[0-2])$|^\d{4} (0[1-9]|1[0-2])$/.test(words) || (month && monthNumber(month)))
    return 'Month';
  return /^(\d{4} ?)?(q[1-4]|(w|wk|week) ?\d\d?)( \d\d(\d\d)?)?$/.test(words) || readDate(name) ? 'Period' : undefined;
}

export const namesMeasure = (name: string): boolean =>
  [namesMoney, namesPrice, namesQuantity, namesBalance, periodOf].some((test) => test(name));
