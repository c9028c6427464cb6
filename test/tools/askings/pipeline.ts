import type { AskingSet } from './score.ts';

/** The second set that the matcher was improved on. */
export const pipeline: AskingSet = {
  sourceId: 'pipeline',
  saved: {
    'How many events are in batch 4?': 'SELECT COUNT(*) FROM bronze_events WHERE batch_id = 4',
    'What is the total amount on route LHR-JFK?':
      "SELECT SUM(amount) FROM silver_booking_events WHERE route = 'LHR-JFK'",
    'List the Elite customers in Dublin':
      "SELECT customer_id FROM dim_customer WHERE tier = 'Elite' AND city = 'Dublin' AND is_current = 1",
    'Which bookings are above 800?': 'SELECT booking_id FROM silver_booking_events WHERE amount > 800',
    'What was the revenue on 3 March 2026?':
      "SELECT revenue FROM gold_daily_booking_metrics WHERE booking_date = '2026-03-03'",
    'Why was event E1012 quarantined?': "SELECT reason FROM quarantine_events WHERE event_id = 'E1012'",
    'Which orders are in the source but not in the target?':
      'SELECT order_id FROM source_orders WHERE order_id NOT IN (SELECT order_id FROM target_orders)',
  },
  nearMisses: `How many events are not in batch 4?
How many distinct events are in batch 4?
How many bookings are in batch 4?
How many events are in batch 4 or later?
How many events are after batch 4?
How many events are in batch 4 twice?
How many events are in batch 4.5?
How many events are in batches 4 to 6?
Which events are in batch 4?
How many events are missing in batch 4?
How many batches are in event 4?
How many events are in each batch?
What is the average amount on route LHR-JFK?
What is the highest amount on route LHR-JFK?
What is the total amount on route JFK-LHR?
What is the total amount on route LHR?
What is the total amount not on route LHR-JFK?
What is the total amount on route LHR-JFK yesterday?
What is the total amount on every route except LHR-JFK?
What is the total amount on route LHR-JFK per batch?
What is the total count on route LHR-JFK?
List the non-Elite customers in Dublin
List the former Elite customers in Dublin
List the Elite customers outside Dublin
Count the Elite customers in Dublin
List the Dublin customers in Elite
List the Elite customers in Dublin with no bookings
List the Elite customers
Don't list the Elite customers in Dublin
Which bookings are below 800?
Which bookings are not above 800?
Which bookings are 800 or above?
Which bookings are above €800?
Which bookings are above 800k?
Which bookings are above 800 and below 850?
How many bookings are above 800?
Which customers are above 800?
What was the revenue before 3 March 2026?
What was the revenue up to 3 March 2026?
What was the revenue in March 2026?
What was the profit on 3 March 2026?
What was the revenue on 3 March 2026 per booking?
What was the revenue on 03/04/2026?
When was event E1012 quarantined?
Why wasn't event E1012 quarantined?
Was event E1012 quarantined?
Why was event E1012 resent?
Which orders are in the target but not in the source?
Which orders are in the source and in the target?
Which orders are not in the source but in the target?`.split('\n'),
  askings: [
    ['How many events are in batch 7?', '= 7'],
    ['HOW MANY EVENTS ARE IN BATCH 10', '= 10'],
    ['how many events are in batch #2??', '= 2'],
    ['How many events are in batch nine?', '= 9'],
    ['Morning! How many events are in batch 1?', '= 1'],
    ['Would you mind telling me how many events are in batch 3?', '= 3'],
    ['How many events are in batch 5, if you please?', '= 5'],
    ['pls how many events are in batch no. 6 thx', '= 6'],
    ['What is the total amount on route MAN-AMS?', "'MAN-AMS'"],
    ['whats the total amount on route edi-cdg', "'EDI-CDG'"],
    ['What is the total amount on route LHR–DXB?', "'LHR-DXB'"],
    ["What is the total amount on route 'LGW-BCN'?", "'LGW-BCN'"],
    ['Could you please tell me the total amount on route LHR-SIN?', "'LHR-SIN'"],
    ['I would like to know what the total amount on route MAN-AMS is.', "'MAN-AMS'"],
    ['Total amount on route lhr jfk - thanks!', "'LHR-JFK'"],
    ['Hello there, may I have the total amount on route EDI-CDG?', "'EDI-CDG'"],
    ['List the Basic customers in Oslo', "'Basic' AND city = 'Oslo'"],
    ['list the plus customers in madrid.', "'Plus' AND city = 'Madrid'"],
    ['LIST THE ELITE CUSTOMERS IN TORONTO!', "'Elite' AND city = 'Toronto'"],
    ['Please list the "Plus" customers in London', "'Plus' AND city = 'London'"],
    ['Can you list Basic customers in Dublin for me, please?', "'Basic' AND city = 'Dublin'"],
    ['List, please, the Elite customers in Oslo', "'Elite' AND city = 'Oslo'"],
    ['I’d be grateful if you could list the Elite customers in Madrid', "'Elite' AND city = 'Madrid'"],
    ['Which bookings are above 500?', '> 500'],
    ['which bookings are above 749.50', '> 749.50'],
    ['Which bookings are above $600?', '> 600'],
    ['Which bookings are above 1,200 ?', '> 1200'],
    ['Sorry to bother you, but which bookings are above 850?', '> 850'],
    ['Tell me which bookings are above 0. Many thanks.', '> 0'],
    ['Which bookings are above 300... cheers', '> 300'],
    ['What was the revenue on 7 March 2026?', "'2026-03-07'"],
    ['what was the revenue on march 9, 2026', "'2026-03-09'"],
    ['What was the revenue on 2026-03-02?', "'2026-03-02'"],
    ['What was the revenue on the 5th of March 2026?', "'2026-03-05'"],
    ['Excuse me, what was the revenue on 1 Mar 2026?', "'2026-03-01'"],
    ['Could you tell me what the revenue was on 4 March 2026?', "'2026-03-04'"],
    ['WHAT WAS THE REVENUE ON 10 MARCH 2026, PLEASE', "'2026-03-10'"],
    ['Why was event E1055 quarantined?', "'E1055'"],
    ['why was event e1038 quarantined', "'E1038'"],
    ['Why was event “E1131” quarantined?!', "'E1131'"],
    ['Hi! Why was event E1095 quarantined? Thanks in advance.', "'E1095'"],
    ['Quick question: why was event E1177 quarantined?', "'E1177'"],
    ['Why was event (E1059) quarantined, please?', "'E1059'"],
    ['which orders are in the source but not in the target', 'FROM source_orders WHERE'],
    ['Which orders are in the source, but NOT in the target?', 'FROM source_orders WHERE'],
    ['Which orders are in source but not in target?', 'FROM source_orders WHERE'],
    ['Please show me which orders are in the source but not in the target.', 'FROM source_orders WHERE'],
    ['Do you happen to know which orders are in the source but not in the target?', 'FROM source_orders WHERE'],
    ['Which orders are in the source (but not in the target)? Thank you!', 'FROM source_orders WHERE'],
    ['Kindly let me know which orders are in the source but not in the target', 'FROM source_orders WHERE'],
  ],
};
