/** No foreign keys are declared, as in most warehouses: some of the planted faults would break them. */
export const SCHEMA = `
CREATE TABLE batch_control (
  batch_id INTEGER PRIMARY KEY,
  batch_date DATE NOT NULL,
  status TEXT NOT NULL,
  source_count INTEGER NOT NULL,
  accounted_count INTEGER NOT NULL
);
CREATE TABLE bronze_events (
  kafka_offset INTEGER PRIMARY KEY,
  event_id TEXT NOT NULL,
  version INTEGER NOT NULL,
  batch_id INTEGER NOT NULL,
  booking_id INTEGER NOT NULL,
  customer_id INTEGER,
  route TEXT NOT NULL,
  amount REAL,
  ingested_at TIMESTAMP NOT NULL
);
CREATE TABLE quarantine_events (event_id TEXT PRIMARY KEY, batch_id INTEGER NOT NULL, reason TEXT NOT NULL);
CREATE TABLE silver_booking_events (
  event_id TEXT PRIMARY KEY,
  batch_id INTEGER NOT NULL,
  booking_id INTEGER NOT NULL,
  customer_id INTEGER,
  route TEXT NOT NULL,
  amount REAL NOT NULL,
  booking_date DATE NOT NULL
);
CREATE TABLE gold_daily_booking_metrics (booking_date DATE PRIMARY KEY, bookings INTEGER NOT NULL, revenue REAL NOT NULL);
CREATE TABLE redshift_fact_orders (
  booking_id INTEGER NOT NULL,
  customer_id INTEGER,
  amount REAL NOT NULL,
  booking_date DATE NOT NULL
);
CREATE TABLE source_orders (order_id INTEGER PRIMARY KEY, amount REAL NOT NULL, status TEXT NOT NULL);
CREATE TABLE target_orders (order_id INTEGER PRIMARY KEY, amount REAL NOT NULL, status TEXT NOT NULL);
CREATE TABLE dim_customer (
  customer_key INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL,
  city TEXT NOT NULL,
  tier TEXT NOT NULL,
  valid_from DATE NOT NULL,
  valid_to DATE,
  is_current INTEGER NOT NULL
);
CREATE TABLE staged_customer (customer_id INTEGER PRIMARY KEY, city TEXT NOT NULL, tier TEXT NOT NULL);`;
