import type { Catalog } from '../../../shared/catalog.ts';
import { vocabularyOf } from './lexicon.ts';
import { tradeOf } from './trade.ts';

/** How a question asks about a thing, and how a name or a value would show that the source records it. */
interface Topic {
  missing: string;
  asked: RegExp;
  held: RegExp;
}

/** Things that shops ask about and often do not record. */
const TOPICS: Topic[] = [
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
    held: /review|\brating|\brated|\bstars?\b|feedback|score|satisf|complain|survey/,
  },
  {
    missing: 'costs',
    asked:
      /\b(?:profits?|profitable|margins?|markup|cogs|cost of goods|we pay (?:our|the) (?:supplier|manufacturer|vendor))\b/,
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
    held: /\b(?:visit|view|web|session|traffic|click|cart|basket|page|url)/,
  },
  {
    missing: 'stock levels',
    asked: /\b(?:in stock|out of stock|stock levels?|on hand|we have left)\b/,
    held: /stock|inventor|hand|availab/,
  },
  {
    missing: 'running costs',
    asked: /\b(?:electricity|utilit(?:y|ies)|overheads?|(?:on|in|our|the) rent)\b/,
    held: /electric|utilit|overhead|expense|\brent\b/,
  },
  { missing: 'taxes', asked: /\b(?:vat|tax|taxes)\b/, held: /\bvat|tax|gst/ },
  {
    missing: 'discount codes',
    asked: /\b(?:coupons?|vouchers?|(?:promo|discount) codes?|gift cards?)\b/,
    held: /coupon|voucher|promo|discount code|gift/,
  },
  { missing: 'loyalty points', asked: /\b(?:loyalty|reward) points?\b/, held: /loyal|point|reward/ },
  {
    missing: 'weather records',
    asked: /\b(?:weather|rain(?:s|y|ed|ing)?|sunny)\b/,
    held: /weather|\brain|temperature|precip/,
  },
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
    asked: /\b(?:overtime|sick days?|sick leave|hours (?:did|has|have) (?:\w+ ){0,2}work\w*|shifts?)\b/,
    held: /overtime|sick|hours|shift|leave|absence|timesheet/,
  },
];

/** These words have other senses elsewhere, so they count only in a source that records selling. */
const SHOP_TOPICS: Topic[] = [
  {
    missing: 'bills to pay',
    asked: /\b(?:we|i) (?:still )?owe\b/,
    held: /purchase|\bbill\b|payable|expense|(?:supplier|vendor) (?:invoice|balance)|in_invoice/,
  },
  {
    missing: 'expenses',
    asked: /\b(?:we|i) spen[dt]\b/,
    held: /expense|cost|purchase|spend|wage|salar|buy|freight|\bfee|debit|outgoing|payee/,
  },
  {
    missing: 'reasons',
    asked: /^why (?:was|were|did|do|are)\b|\breasons?\b/,
    held: /reason|cause|note|comment|fail|remark|description/,
  },
  {
    missing: 'payment methods',
    asked:
      /\b(?:payment (?:method|type)s?|credit cards?|(?:by|in|with) (?:card|cash|cheque|paypal))\b|\bhow (?:did|do|does) [\w ]* pay\b/,
    held: /method|tender|card|cash|pay\w*(?: type| mode|$)|paid (?:by|with)/m,
  },
  { missing: 'email addresses', asked: /\be ?mails?\b/, held: /mail/ },
  {
    missing: 'phone numbers',
    asked: /\b(?:tele)?phone numbers?\b/,
    held: /phone|mobile|\btel\b|contact (?:no|number)/,
  },
  { missing: 'colours', asked: /\bcolou?rs?\b/, held: /colou?r|variant|option|attribute/ },
  { missing: 'weights', asked: /\b(?:weighs?|weights?|heaviest|lightest)\b/, held: /weigh|\bkg\b|gram|mass/ },
  { missing: 'ages', asked: /\b(?:ages?|youngest)\b/, held: /\bage\b|birth|dob|born/ },
  {
    missing: 'genders',
    asked: /\b(?:genders?|women|men|female|male)\b/,
    held: /gender|sex|male|\b(?:wo)?men|courtesy/,
  },
  { missing: 'commissions', asked: /\b(?:commissions?|bonus(?:es)?)\b/, held: /commis|bonus|\bcomm\b/ },
  {
    missing: 'suppliers',
    asked: /\b(?:suppliers?|supplie[sd])\b|^who do we (?:buy|get)\b.*\bfrom\b/,
    held: /suppl|vendor|wholesal|manufactur|brand|payee/,
  },
  {
    missing: 'discounts',
    asked: /\bdiscount(?:s|ed)?\b/,
    held: /discount|coupon|promo|voucher|rebate|compare|list price|msrp/,
  },
  { missing: 'cancellations', asked: /\bcancel+(?:ed|ations?)\b/, held: /cancel|void|status|state$/m },
  {
    missing: 'payments',
    asked: /\b(?:unpaid|outstanding|owes?)\b/,
    held: /pay|paid|tender|card|cash|balance|status|\bdue\b|method/,
  },
  {
    missing: 'forecasts',
    asked:
      /\b(?:forecasts?|predict\w*)\b|\bwill\b.*\b(?:next (?:week|month|quarter|year)|tomorrow)\b|\bwill (?:we|\w+ sales|the price)\b|\b(?:targets?|budgets?|quotas?)\b/,
    held: /forecast|predict|target|budget|quota|goal|plan|expir|due|schedul|subscri|booking/,
  },
];

/** What these words ask about that the source does not record. */
export function missingTopic(words: string, catalog: Catalog): string | undefined {
  const { orders, stock } = tradeOf(catalog);
  const known = `${vocabularyOf(catalog)}\n${stock ? 'stock' : ''}`;
  return [...TOPICS, ...(orders ? SHOP_TOPICS : [])].find(({ asked, held }) => asked.test(words) && !held.test(known))
    ?.missing;
}
