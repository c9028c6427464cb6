import type { Example } from '../../src/shared/knowledge.ts';

const BOTH_SIDES = 'source_orders s JOIN target_orders t ON t.order_id = s.order_id';
const SILVER_IN_BATCH = '(SELECT COUNT(*) FROM silver_booking_events s WHERE s.batch_id = b.batch_id)';
const QUARANTINE_IN_BATCH = '(SELECT COUNT(*) FROM quarantine_events q WHERE q.batch_id = b.batch_id)';
const OUT_OF_BALANCE = `batch_control b WHERE b.accounted_count <> ${SILVER_IN_BATCH} + ${QUARANTINE_IN_BATCH}`;

export const UNBALANCED_BATCHES = `SELECT b.batch_id, b.accounted_count, ${SILVER_IN_BATCH} AS silver, ${QUARANTINE_IN_BATCH} AS quarantine FROM ${OUT_OF_BALANCE}`;

const PAIRS: [question: string, sql: string][] = [
  [
    'What percentage of silver events have no customer ID?',
    'SELECT 100.0 * SUM(CASE WHEN customer_id IS NULL THEN 1 ELSE 0 END) / COUNT(*) AS percentage FROM silver_booking_events',
  ],
  [
    'What is the newest bronze version of each event?',
    'SELECT event_id, MAX(version) AS version FROM bronze_events GROUP BY event_id',
  ],
  [
    'Which silver bookings are missing from the fact table?',
    'SELECT booking_id FROM silver_booking_events WHERE booking_id NOT IN (SELECT booking_id FROM redshift_fact_orders)',
  ],
  [
    'Which orders are in the source but not in the target?',
    'SELECT order_id FROM source_orders WHERE order_id NOT IN (SELECT order_id FROM target_orders)',
  ],
  [
    'Which orders are in the target but not in the source?',
    'SELECT order_id FROM target_orders WHERE order_id NOT IN (SELECT order_id FROM source_orders)',
  ],
  [
    'Which orders have a different amount or status in source and target?',
    `SELECT s.order_id FROM ${BOTH_SIDES} WHERE s.amount <> t.amount OR s.status <> t.status`,
  ],
  [
    'Which staged customers need a new SCD type 2 version?',
    'SELECT DISTINCT s.customer_id FROM staged_customer s JOIN dim_customer d ON d.customer_id = s.customer_id WHERE d.is_current = 1 AND (d.city <> s.city OR d.tier <> s.tier)',
  ],
  ['Which batches are out of balance?', `SELECT b.batch_id FROM ${OUT_OF_BALANCE}`],
  [
    'Compare source and target orders: label each difference as source-only, target-only or mismatch',
    "SELECT COALESCE(s.order_id, t.order_id) AS order_id, CASE WHEN t.order_id IS NULL THEN 'source-only' WHEN s.order_id IS NULL THEN 'target-only' ELSE 'mismatch' END AS difference FROM source_orders s FULL JOIN target_orders t ON t.order_id = s.order_id WHERE s.order_id IS NULL OR t.order_id IS NULL OR s.amount <> t.amount OR s.status <> t.status",
  ],
  ['How many rows are there in bronze?', 'SELECT COUNT(*) AS bronze_rows FROM bronze_events'],
  ['How many distinct events reached bronze?', 'SELECT COUNT(DISTINCT event_id) AS events FROM bronze_events'],
  [
    'Which event IDs appear more than once in bronze?',
    'SELECT event_id FROM bronze_events GROUP BY event_id HAVING COUNT(*) > 1',
  ],
  [
    'Which bronze events were delivered twice with the same version?',
    'SELECT event_id FROM bronze_events GROUP BY event_id, version HAVING COUNT(*) > 1',
  ],
  ['Which bronze events have a negative amount?', 'SELECT event_id FROM bronze_events WHERE amount < 0'],
  [
    'What percentage of bronze rows have no amount?',
    'SELECT 100.0 * SUM(CASE WHEN amount IS NULL THEN 1 ELSE 0 END) / COUNT(*) AS percentage FROM bronze_events',
  ],
  ['When was the latest bronze event ingested?', 'SELECT MAX(ingested_at) AS latest FROM bronze_events'],
  [
    'Which bronze events are in neither silver nor quarantine?',
    'SELECT DISTINCT event_id FROM bronze_events WHERE event_id NOT IN (SELECT event_id FROM silver_booking_events) AND event_id NOT IN (SELECT event_id FROM quarantine_events)',
  ],
  [
    'How many events were quarantined for each reason?',
    'SELECT reason, COUNT(*) AS events FROM quarantine_events GROUP BY reason',
  ],
  [
    'Which batch has the most quarantined events?',
    'SELECT batch_id FROM quarantine_events GROUP BY batch_id ORDER BY COUNT(*) DESC LIMIT 1',
  ],
  [
    'How many silver events have no customer ID?',
    'SELECT COUNT(*) AS events FROM silver_booking_events WHERE customer_id IS NULL',
  ],
  [
    'What is the total silver amount for each route?',
    'SELECT route, SUM(amount) AS amount FROM silver_booking_events GROUP BY route',
  ],
  [
    'On which dates does gold revenue differ from the sum of silver amounts?',
    'SELECT g.booking_date FROM gold_daily_booking_metrics g WHERE g.revenue <> (SELECT SUM(s.amount) FROM silver_booking_events s WHERE s.booking_date = g.booking_date)',
  ],
  [
    'Which date has the highest revenue in gold?',
    'SELECT booking_date FROM gold_daily_booking_metrics ORDER BY revenue DESC LIMIT 1',
  ],
  [
    'Which bookings were loaded into the fact table more than once?',
    'SELECT booking_id FROM redshift_fact_orders GROUP BY booking_id HAVING COUNT(*) > 1',
  ],
  [
    'Which customer IDs in the fact table are not in the customer dimension?',
    'SELECT DISTINCT customer_id FROM redshift_fact_orders WHERE customer_id NOT IN (SELECT customer_id FROM dim_customer)',
  ],
  [
    'How many orders have a different amount in source and target?',
    `SELECT COUNT(*) AS orders FROM ${BOTH_SIDES} WHERE s.amount <> t.amount`,
  ],
  [
    'Which staged customers are not in the customer dimension yet?',
    'SELECT customer_id FROM staged_customer WHERE customer_id NOT IN (SELECT customer_id FROM dim_customer)',
  ],
  [
    'Which customers have more than one current row in the dimension?',
    'SELECT customer_id FROM dim_customer WHERE is_current = 1 GROUP BY customer_id HAVING COUNT(*) > 1',
  ],
  ['Which batches failed?', "SELECT batch_id FROM batch_control WHERE status = 'failed'"],
  [
    'In which batches does the source count differ from the accounted count?',
    'SELECT batch_id FROM batch_control WHERE source_count <> accounted_count',
  ],
];

export const QUESTIONS: Example[] = PAIRS.map(([question, sql]) => ({ question, sql }));
