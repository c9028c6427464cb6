import { nameKey } from './words.ts';

/** Each word, and how it is cut short in the names of tables and columns. */
const SHORT_FORMS =
  `account acct|address addr adr|amount amt|available avail|market mkt|appointment appt|balance bal|category categ catg ctgy|code cd|commission comm|
  company cmpny|cost cst|count cnt|country ctry cntry|credit cr|currency curr ccy|customer cust cus|date dt dte|delivery deliv dlv|
  department dept|description desc descr dsc|detail dtl det|employee emp empl|extended ext extd|flag flg|group grp|header hdr|hour hr|
  invoice inv invc|item itm|limit lim lmt|line ln|location loc|manufacturer mfr mfg|master mst mstr mast|method mthd meth|name nm nme|
  number nbr|order ord ordr|payment pmt pymt|price prc|product prod prd|purchase purch|quantity qty qnty|receipt rcpt|region rgn|
  sale sls sales|status sts stat|stock stk|supplier supp suppl splr|telephone tel|total tot ttl|transaction txn trx trn|type typ|
  vendor vend vnd vndr|warehouse whse whs wh|weight wt wgt`
    .split(/\|\s*/)
    .map((entry) => entry.split(' ') as [string, ...string[]]);

const ABBREVIATIONS = new Map(SHORT_FORMS.flatMap(([word, ...forms]) => forms.map((form) => [form, word] as const)));

/** The parts that a name with no separators is split into. */
const PARTS = new Set([
  ...SHORT_FORMS.flat(),
  ...`ar ap id no num key rep unit list buy sell ship shipped required due paid first last part store staff client brand city discount tax
  net gross hand on in reorder level phone contact postal method return refund retail supply segment priority mode commit`.split(
    /\s+/,
  ),
]);
const MOST_PARTS = 3;

/** `custmst` is two words, and so is `unitprice`. Undefined unless every part is known. */
function partsOf(word: string, most = MOST_PARTS): string[] | undefined {
  if (PARTS.has(word)) return [word];
  for (let cut = word.length - 2; most > 1 && cut >= 2; cut--) {
    const head = word.slice(0, cut);
    const rest =
      PARTS.has(head) && (cut > 2 || most < MOST_PARTS || /^a[rp]$/.test(head)) && partsOf(word.slice(cut), most - 1);
    if (rest) return [head, ...rest];
  }
  return undefined;
}

/** Short forms whose meaning depends on the words around them. */
const IN_CONTEXT: [RegExp, string][] = [
  [/\bdisc(?= (?:amount|pct|percent|rate))/, 'discount'],
  [/\binvoice(?= (?:master|quantity|level))/, 'inventory'],
  [/(?<=\bquantity )oh$/, 'on hand'],
  [/^qoh$/, 'quantity on hand'],
  [/^st$/, 'state'],
  [/\bcat(?= (?:id|code|name|description))|(?<=(?:product|item) )cat\b/, 'category'],
];

/** Some schemas start each column with its table's initials: `o_orderdate`. */
const INITIALS = /^(?!(?:i[dns]|no|on|to|by|re|dt|cr|wh|ln|hr|[fl](?=_?name)|e(?=_mail))_)[a-z]{1,2}_(?=[a-z]{3})/i;

/** A name's words, in the singular and spelt out. */
export function speltOut(name: string): string {
  const words = nameKey(name.replace(INITIALS, '').replace(/ ?#$/, ' no').replace(/ ?%$/, ' pct'))
    .split(' ')
    .flatMap((word) => partsOf(word) ?? word)
    .map((word) => ABBREVIATIONS.get(word) ?? word);
  return IN_CONTEXT.reduce((key, [form, word]) => key.replace(form, word), words.join(' '));
}
