import { squash } from '../../sql/words.ts';

const COUNTRIES = `United States|USA|US|United States of America|America|American
United Kingdom|UK|GB|Great Britain|Britain|British
United Arab Emirates|UAE
Netherlands|Holland|The Netherlands|Dutch
Czech Republic|Czechia|Czech
Germany|German|Deutschland
France|French
Spain|Spanish
Italy|Italian
Ireland|Irish|Eire
Sweden|Swedish
Denmark|Danish
Norway|Norwegian
Finland|Finnish
Poland|Polish
Portugal|Portuguese
Switzerland|Swiss
Belgium|Belgian
Canada|Canadian
Mexico|Mexican
Brazil|Brazilian|Brasil
Japan|Japanese
China|Chinese
India|Indian
Australia|Australian
Austria|Austrian
Europe|European
Asia|Asian
Africa|African`;

const REGIONS = `Alabama|AL,Alaska|AK,Arizona|AZ,Arkansas|AR,California|CA,Colorado|CO,Connecticut|CT,Delaware|DE,Florida|FL,Georgia|GA,
Hawaii|HI,Idaho|ID,Illinois|IL,Indiana|IN,Iowa|IA,Kansas|KS,Kentucky|KY,Louisiana|LA,Maine|ME,Maryland|MD,Massachusetts|MA,Michigan|MI,
Minnesota|MN,Mississippi|MS,Missouri|MO,Montana|MT,Nebraska|NE,Nevada|NV,New Hampshire|NH,New Jersey|NJ,New Mexico|NM,New York|NY|NYC|New York City,
North Carolina|NC,North Dakota|ND,Ohio|OH,Oklahoma|OK,Oregon|OR,Pennsylvania|PA,Rhode Island|RI,South Carolina|SC,South Dakota|SD,
Tennessee|TN,Texas|TX,Utah|UT,Vermont|VT,Virginia|VA,Washington|WA,West Virginia|WV,Wisconsin|WI,Wyoming|WY,Alberta|AB,
British Columbia|BC,Manitoba|MB,Nova Scotia|NS,Ontario|ON,Quebec|QC,Saskatchewan|SK,New South Wales|NSW,Queensland|QLD,Victoria|VIC`;

const CITIES =
  'New York|NY|NYC|New York City,Los Angeles|LA,San Francisco|SF,Munich|München,Cologne|Köln,Vienna|Wien,Zurich|Zürich,Lisbon|Lisboa';
const SEXES = 'male|M|men|man|boy,female|F|women|woman|girl';
const SPELLINGS =
  'cancelled|canceled|cancellation|cancellations,grey|gray,cheque|check,small|S,medium|M,large|L,extra large|XL';

function countriesWithCodes(): string[][] {
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('');
  const groups = COUNTRIES.split('\n').map((line) => line.split('|'));
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    const name = names.of(code);
    const group = name && groups.find((one) => one.includes(name));
    if (group) group.push(code);
    else if (name) groups.push([name, code, name.endsWith('a') ? `${name}n` : name]);
  }
  return groups;
}

const groupsIn = (text: string) => text.split(/,\s*/).map((group) => group.split('|'));

let forms: Map<string, { form: string; column: RegExp }[]> | undefined;

/** Other ways to write a (squashed) text, each with the kind of column in which it means the same: CA is two places. */
export function otherForms(key: string): { form: string; column: RegExp }[] {
  if (!forms) {
    forms = new Map();
    const kinds: [string[][], RegExp][] = [
      [countriesWithCodes(), /country|nation|citizen|origin|continent|region|market/],
      [groupsIn(REGIONS), /state|province|region/],
      [groupsIn(CITIES), /city|town|location/],
      [groupsIn(SEXES), /sex|gender/],
      [groupsIn(SPELLINGS), /status|state|colou?r|method|type|size/],
    ];
    for (const [groups, column] of kinds) {
      for (const group of groups.map((one) => one.map(squash))) {
        for (const one of group)
          forms.set(one, [
            ...(forms.get(one) ?? []),
            ...group.filter((form) => form !== one).map((form) => ({ form, column })),
          ]);
      }
    }
  }
  return forms.get(key) ?? [];
}
