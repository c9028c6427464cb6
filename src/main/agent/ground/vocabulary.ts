/** The English that questions are asked in. Alternatives are split by `|`. */

const CUE_PHRASES = {
  count: 'how many|number of|numbers of|count of|count|total number of|total count of|no of|count the number of',
  sum: 'total|totals|sum|how much|combined|altogether|in total|overall|add up|total amount of|amount of',
  average: 'average|avg|mean|on average|typical',
  most: 'most|highest|largest|biggest|greatest|maximum|max|top|best',
  least: 'least|lowest|smallest|fewest|minimum|min|bottom|worst',
  dearest: 'most expensive|priciest|dearest|highest priced|costliest',
  cheapest: 'cheapest|least expensive|lowest priced',
  latest: 'latest|newest|most recent|most recently|last',
  earliest: 'earliest|first',
  extreme: 'oldest|youngest|longest|shortest|heaviest|lightest|tallest|busiest|quietest|fastest|slowest|predominantly',
  bestseller:
    'best selling|bestselling|best seller|best sellers|bestseller|bestsellers|top selling|top seller|top sellers|most popular|sells best|sell best|sold best',
  percent: 'percentage|percent|share|proportion|fraction|%',
  each: 'each|per|for each|in each|every|for every|of each|from each|at each|by each|broken down by|grouped by|split by|breakdown by',
  by: 'by',
  distinct: 'different|distinct|unique|kinds of|types of',
  not: 'no|not|never|without|missing|lack|lacks|lacking|nobody|none|no one|nothing|yet to|excluding|except|outside|other than|apart from|non|blank|empty|no longer',
  over: 'more than|greater than|higher than|larger than|bigger than|over|above|exceeding|exceeds|exceed|>|after|later than',
  under: 'less than|fewer than|lower than|smaller than|cheaper than|under|below|<|before|earlier than',
  atLeast: 'at least|no less than|no fewer than|>=',
  atMost: 'at most|no more than|up to|<=',
  orMore: 'or more|or higher|or above|or over',
  orLess: 'or less|or fewer|or lower|or below|or under',
  more: 'more|higher|greater|larger|bigger',
  fewer: 'fewer|less|lower|smaller',
  than: 'than',
  between: 'between',
  or: 'or|either',
  sort: 'sort|sorted|order by|ordered by|in order|order of|ascending|descending|ascending order|descending order|alphabetical|alphabetically|alphabetical order|rank|ranked',
  sales:
    'sales|revenue|revenues|turnover|takings|income|money|spent|spend|spends|spending|spender|spenders|take|took|taken|earn|earned|earnings|invoiced|billed|bring in|brings in|brought in|we make|we made|gross',
  sold: 'sold|sell|sells|selling|units sold|quantity sold',
  units: 'units|unit|pieces|copies|bottles|cups',
  bought: 'bought|buy|buys|purchased|ordered',
  worth: 'worth|value|valued',
  noStock: 'out of stock|sold out|run out|ran out|no stock',
  stock: 'in stock|stock|on hand|inventory|stock on hand|stock level|stock levels|units in stock',
  day: 'day|daily',
  days: 'days|how long|how many days|number of days',
  month: 'month|monthly|months',
  year: 'year|yearly|annual|annually|years',
  who: 'who|whom',
  when: 'when',
  /** Things that only a model can work out. */
  intricate:
    'both|but|compare|compared|versus|vs|difference|ratio|growth|change|median|same|only|also|if|whether|why|contain the|contains the|containing the|starts with|start with|starting with|ends with|ending in|substring|letter|word|week|weekly|weekday|weekend|weekends|quarter|quarterly|hour|trend|running|cumulative|twice|once|again|repeat|where',
} as const;

export type Cue = keyof typeof CUE_PHRASES;

export const CUES = new Map(
  Object.entries(CUE_PHRASES).flatMap(([cue, phrases]) =>
    phrases.split('|').map((phrase) => [phrase, cue as Cue] as const),
  ),
);

/** Words that change nothing about which rows or figures are meant. */
export const FILLERS = new Set(
  `a about across all along altogether am among an and any anybody anyone anything are around as at available be been being can could
  current currently did display do does doing done entire ever everything exist exists far fetch find for from get give given go goes going gone got had
  has have having he hello help her here hi his how i in include included includes including into is it its just kindly know let like
  list listed lists ll look me mine much my need now of off on one ones onto our ours out overall please provide re records recorded
  report respective return right s see she should show so some something still tell thank thanks that the their them there these they
  things this those through time to up us ve want was we well were what whats which while whole whose will with within would yet you your
  place placed make made makes come came comes went live lives living based located carry offer offers contain contains contained
  containing belong belongs belonging handle handled handles work works working use used using pay paid pays put sent pass passes
  receive received file system database data named called corresponding associated shop store business company info information detail details`.split(
    /\s+/,
  ),
);

/** Other words for what tables are named. */
export const TABLE_SYNONYMS = [
  'customer|client|buyer|shopper|patron|guest|member',
  'order|invoice|sale|purchase|transaction|ticket|receipt|booking|bill',
  'product|item|article|sku|good|menuitem',
  'supplier|vendor|wholesaler',
  'employee|staff|staffmember|worker|rep|salesrep|salesperson|cashier|clerk',
  'shipper|carrier|courier|shippingcompany|deliverycompany',
  'store|branch|outlet|location',
  'coupon|voucher|promo|promotion|discountcode|promocode|couponcode',
  'refund|return',
  'country|nation',
].map((group) => group.split('|'));

/** Other words for what columns are named. */
export const COLUMN_SYNONYMS = [
  'price|cost|unitprice|listprice|sellingprice|retailprice',
  'phone|telephone|phonenumber|mobile',
  'email|emailaddress|mail',
  'freight|shippingcost|shippingfee|postage|shipping|deliveryfee',
  'city|town',
  'country|nation',
  'postalcode|postcode|zip|zipcode',
  'quantity|qty',
  'rating|star',
  'salary|wage',
  'sex|gender',
  'firstname|fname|forename|givenname',
  'lastname|lname|surname|familyname',
  'paymentmethod|paymenttype|tender',
].map((group) => group.split('|'));

/** Things that shops ask about and often do not record: how a question asks, and how a name or value would show it. */
export const TOPICS: { missing: string; asked: RegExp; held: RegExp }[] = [
  {
    missing: 'delivery dates',
    asked:
      /\bwhen\b.*\b(?:arrive|deliver)|\b(?:delivery|arrival) (?:date|time)s?\b|\bhow long\b.*\b(?:deliver|arrive)|\beta\b/,
    held: /deliver\w* (?:date|at|on|time)|date deliver|arriv|\beta\b/,
  },
  { missing: 'tracking numbers', asked: /\btracking\b/, held: /tracking|waybill|consignment/ },
  {
    missing: 'returns or refunds',
    asked: /\b(?:returned|refund\w*|sent back|chargebacks?|return rate|(?:many|of|most|total) returns)\b/,
    held: /return|refund|credit note|chargeback|\brma\b/,
  },
  {
    missing: 'reviews or ratings',
    asked: /\b(?:reviews?|reviewed|ratings?|rated|feedback|satisfaction|satisfied|nps|complain\w*)\b/,
    held: /review|rating|rated|star|feedback|score|satisf|complain|survey/,
  },
  {
    missing: 'costs',
    asked: /\b(?:profits?|profitable|margins?|markup|cogs|cost of goods)\b/,
    held: /cost|profit|margin|cogs|buy|wholesale|purchase price|expense|earning/,
  },
  {
    missing: 'salaries',
    asked: /\b(?:salary|salaries|wages?|payroll|hourly (?:rate|pay))\b/,
    held: /salar|wage|\bpay\b|payroll|hourly|earning|compensation|income/,
  },
  {
    missing: 'marketing or advertising',
    asked: /\b(?:advertis\w*|ads?|campaigns?|marketing|newsletters?)\b/,
    held: /advert|\bads?\b|campaign|marketing|newsletter|utm|subscri/,
  },
  {
    missing: 'visits',
    asked: /\b(?:visitors?|page ?views?|website|web traffic|footfall|conversion rate|clicks?|abandoned)\b/,
    held: /visit|view|web|session|traffic|click|cart|basket|page|url/,
  },
  {
    missing: 'stock levels',
    asked: /\b(?:in stock|out of stock|stock levels?|on hand)\b/,
    held: /stock|inventor|hand|availab|quantity|qty/,
  },
  {
    missing: 'running costs',
    asked: /\b(?:electricity|utilit(?:y|ies)|overheads?|(?:on|in|our|the) rent)\b/,
    held: /electric|utilit|overhead|expense|\brent\b/,
  },
  { missing: 'taxes', asked: /\b(?:vat|tax|taxes)\b/, held: /vat|tax|gst/ },
  {
    missing: 'discount codes',
    asked: /\b(?:coupons?|vouchers?|(?:promo|discount) codes?|gift cards?)\b/,
    held: /coupon|voucher|promo|discount code|gift/,
  },
  { missing: 'loyalty points', asked: /\b(?:loyalty|reward) points?\b/, held: /loyal|point|reward/ },
  { missing: 'warranties', asked: /\bwarrant(?:y|ies)\b/, held: /warrant|guarantee/ },
  { missing: 'competitors', asked: /\bcompetitors?\b/, held: /competit/ },
  { missing: 'birthdays', asked: /\b(?:birthdays?|date of birth)\b/, held: /birth|dob|born/ },
  {
    missing: 'expiry dates',
    asked: /\b(?:expire[sd]?|expiry|best before|use by)\b/,
    held: /expir|best before|use by|valid|end date|ends|until/,
  },
  {
    missing: 'working hours',
    asked: /\b(?:overtime|sick days?|sick leave|hours (?:did|has|have) \w+(?: \w+)? work\w*|shifts?)\b/,
    held: /overtime|sick|hours|shift|leave|absence|timesheet/,
  },
];
