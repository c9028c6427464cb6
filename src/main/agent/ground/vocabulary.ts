/** The English that questions are asked in. Alternatives are split by `|`. */

const CUE_PHRASES = {
  count:
    'how many|how many times|how often|number of times|number of|numbers of|count of|count|total number of|counts|total count of|no of|count the number of',
  sum: 'total|totals|sum|how much|combined|altogether|in total|overall|add up|added up|summed|total amount of|amount of',
  average: 'average|avg|mean|on average|typical|typically',
  most: 'most|highest|largest|biggest|greatest|maximum|max|top|best',
  least: 'least|lowest|smallest|fewest|minimum|min|bottom|worst',
  dearest: 'most expensive|priciest|dearest|highest priced|costliest|costs the most|cost the most',
  cheapest: 'cheapest|least expensive|lowest priced|costs the least|cost the least',
  latest: 'latest|newest|most recent|most recently|last',
  earliest: 'earliest|first',
  extreme: 'oldest|youngest|longest|shortest|heaviest|lightest|tallest|fastest|slowest|predominantly',
  commonest: 'most common|most frequent|most often|most frequently|commonest|busiest|most used',
  rarest: 'least common|least frequent|least often|rarest|quietest|least used',
  bestseller:
    'best selling|bestselling|best seller|best sellers|bestseller|bestsellers|top selling|top seller|top sellers|most popular|sells best|sell best|sold best|biggest seller|biggest sellers',
  worstseller: 'worst selling|worst seller|worst sellers|least popular|slowest selling|sells worst|sell worst',
  percent: 'percentage|percent|share|proportion|fraction|%',
  each: 'each|per|for each|in each|every|for every|of each|from each|at each|by each|broken down by|grouped by|split by|breakdown by',
  by: 'by',
  versus: 'versus|vs|against|compare|compared to|compared with',
  distinct: 'different|distinct|unique',
  not: 'no|not|zero|free|exclude|leave out|drop|remove|ignore|ignoring|never|never once|not counting|not including|leaving out|without|missing|lack|lacks|lacking|nobody|none|no one|nothing|yet to|excluding|except|outside|other than|apart from|non|blank|empty|no longer|waiting to|awaiting',
  over: 'more than|greater than|higher than|larger than|bigger than|longer than|older than|over|above|exceeding|exceeds|exceed|>|after|later than',
  under:
    'less than|fewer than|lower than|smaller than|cheaper than|shorter than|younger than|under|below|<|before|earlier than',
  atLeast: 'at least|no less than|no fewer than|>=',
  atMost: 'at most|no more than|up to|<=',
  orMore: 'or more|or better|or higher|or above|or over',
  orLess: 'or less|or worse|or fewer|or lower|or below|or under',
  more: 'more|higher|greater|larger|bigger',
  fewer: 'fewer|less|lower|smaller',
  than: 'than',
  between: 'between',
  again: 'more than once|at least twice|repeat|returning',
  or: 'or|either',
  both: 'both',
  sort: 'sort|sorted|order by|ordered by|in order|order of|in order of|ascending|descending|ascending order|descending order|reverse order|reversed|alphabetical|alphabetically|alphabetical order|rank|ranked|biggest first|largest first|highest first|most first|best first|smallest first|lowest first|cheapest first|newest first|latest first|oldest first|high to low|low to high|highest to lowest|lowest to highest|most to least',
  sales:
    'sales|revenue|revenues|turnover|takings|income|money|spent|spend|spends|spending|spender|spenders|take|took|taken|earn|earns|earned|earnings|invoiced|billed|bring in|brings in|brought in|we make|we made|gross',
  profit: 'profit|profits|gross profit|profitable',
  margin: 'margin|profit margin|gross margin',
  sold: 'sold|shifted|sell|sells|selling|units sold|quantity sold',
  units: 'units|unit|pieces|copies|bottles|cups',
  bought: 'bought|buy|buys|purchased|ordered|booked|shopped',
  owed: 'owe|owes|owed|owing|outstanding|owe us|owes us',
  unpaid: 'unpaid|not paid|not been paid|not yet paid|not fully paid',
  basket: 'aov|average basket|average basket size|average basket value|per visit',
  worth: 'worth|value|amount|valued|come to|comes to|came to|add up to|adds up to',
  noStock: 'out of stock|sold out|run out|ran out|no stock',
  lowStock:
    'need reordering|needs reordering|need to reorder|need to be reordered|need restocking|should we reorder|running low|low on stock|low in stock|low stock',
  stock:
    'in stock|stock|on hand|inventory|stock on hand|stock level|stock levels|units in stock|is left|are left|have left|got left|left in stock|in the warehouse|on the shelf|on the shelves',
  late: 'late',
  negative: 'negative',
  hour: 'hour|hourly|hour of the day|time of day',
  day: 'day|daily|day by day',
  weekday: 'weekday|day of the week|days of the week|day of week',
  week: 'week|weekly|weeks|week by week',
  month: 'month|monthly|months|month by month|over time',
  quarter: 'quarter|quarterly|quarters',
  year: 'year|yearly|annual|annually|years|year by year',
  dayName:
    'sunday|sundays|monday|mondays|tuesday|tuesdays|wednesday|wednesdays|thursday|thursdays|friday|fridays|saturday|saturdays|weekend|weekends|weekdays',
  days: 'days|how long|how many days|number of days',
  who: 'who|whom|whose',
  when: 'when',
  /** Things that only a model can work out. */
  intricate:
    'but|compared|difference|ratio|growth|change|median|same|only|also|if|whether|why|contain the|contains the|containing the|starts with|start with|starting with|ends with|ending in|substring|letter|word|trend|running|cumulative|twice|once|again|where',
} as const;

export type Cue = keyof typeof CUE_PHRASES;

export const CUES = new Map(
  Object.entries(CUE_PHRASES).flatMap(([cue, phrases]) =>
    phrases.split('|').map((phrase) => [phrase, cue as Cue] as const),
  ),
);

export const TIME_CUES = ['hour', 'day', 'weekday', 'week', 'month', 'quarter', 'year'] as const satisfies Cue[];
export const FIGURE_CUES = [
  'count',
  'sum',
  'average',
  'percent',
  'sales',
  'profit',
  'margin',
  'sold',
  'units',
  'worth',
  'days',
] as const satisfies Cue[];
export const HIGH_CUES = ['most', 'dearest', 'latest', 'commonest', 'bestseller'] as const satisfies Cue[];
export const LOW_CUES = ['least', 'cheapest', 'earliest', 'rarest', 'worstseller'] as const satisfies Cue[];

/** Phrases that change nothing, although some of their words would. */
export const IDIOMS = new Set(
  `look after|looks after|looked after|looking after|all told|ring up|rang up|rung up|
  sign up|sign ups|signed up|at some point|opted in|tied up|give away|given away|gave away|both days included|both included|to date|price list|linked to|at the moment|on record|on file|in all|at least once|drop off|on the books|on our books|do people|work out|at all`.split(
    /\|\s*/,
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
  receive received file system database data named called corresponding associated shop store business company info information detail details
  break down breakdown single individual thing gets getting inclusive dollars pounds euros bucks quid range catalogue catalog
  assigned worked processed fully holding sitting mr mrs ms usually signup signups registration registrations sorry meant charged issued totalled incl pls raised gives gave getting stuff someone somebody kinds sorts everybody everyone own owns owned collect collected appear appears marked together kept keep during record logged actually exactly roughly quickly hey ok okay`.split(
    /\s+/,
  ),
);

/** Other words for what tables are named. */
export const TABLE_SYNONYMS = [
  'customer|client|buyer|shopper|patron|guest|member|account|people',
  'order|invoice|sale|purchase|transaction|ticket|receipt|booking|bill',
  'orderline|orderdetail|orderitem|lineitem|invoiceline|invoiceitem|invoicedetail|saleitem|saleline',
  'appointment|booking|reservation|visit',
  'product|item|article|sku|good|menuitem',
  'supplier|vendor|wholesaler',
  'employee|staff|staffmember|memberofstaff|teammember|team|worker|rep|salerep|saleperson|salesperson|salespeople|cashier|clerk|technician|tech|mechanic',
  'shipper|carrier|courier|shippingcompany|deliverycompany',
  'store|branch|outlet|location',
  'coupon|voucher|promo|promotion|discountcode|promocode|couponcode',
  'refund|return',
  'country|nation',
  'shipment|parcel|package|delivery|consignment',
  'brand|manufacturer|maker',
  'dispute|chargeback',
  'payment|charge',
  'film|movie',
  'track|song',
].map((group) => group.split('|'));

/** Other words for what columns are named. */
export const COLUMN_SYNONYMS = [
  'price|cost|unitprice|listprice|sellprice|sellingprice|retailprice|priced',
  'costprice|buyprice|buyingprice|purchaseprice|unitcost|wholesaleprice',
  'phone|telephone|phonenumber|telephonenumber|mobile',
  'fax|faxnumber',
  'email|emailaddress|mail',
  'freight|shippingcost|shippingfee|shippingcharge|postage|shipping|deliveryfee|deliverycharge|deliverycost',
  'city|town',
  'country|nation',
  'postalcode|postcode|zip|zipcode',
  'quantity|qty',
  'colour|color',
  'image|picture|photo',
  'brand|manufacturer|maker',
  'rating|star|reviewscore',
  'reorderlevel|reorderpoint|minimumstock|minstock|minimumlevel|minquantity|minimumquantity',
  'age|aged',
  'weight|weigh',
  'salary|wage',
  'sex|gender',
  'firstname|fname|forename|givenname',
  'lastname|lname|surname|familyname',
  'paymentmethod|paymenttype|tender|howpeoplepaid|howtheypaid|howcustomerpaid|wayofpaying',
  'channel|salechannel|source|sourcename',
  'carrier|courier|trackingcompany|shippingcompany',
].map((group) => group.split('|'));
