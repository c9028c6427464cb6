import type { Dialect } from '../../../shared/catalog.ts';

/** Whole names, given as patterns between spaces. */
const names = (patterns: string) => new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);

const POSTGRESQL_FUNCTIONS = names(`
  pg_(?:read|write)_(?!all_).* pg_ls_.* pg_stat_file pg_file_.* pg_logdir_ls pg_.*advisory.* pg_notify
  pg_(?:terminate|cancel)_backend pg_reload_conf pg_rotate_logfile.* pg_promote pg_switch_.* pg_.*backup.*
  pg_(?:create|drop|copy|import|export|restore|clear|set|sync|truncate|log)_.* pg_logical_.* pg_.*reset.*
  pg_replication_(?:origin|slot)_(?:advance|create|drop|session.*|xact.*) pg_.*_replay_.* pg_nextoid pg_prewarm
  pg_buffercache_evict.* pg_background_.* pg_hba_file_rules pg_ident_file_mappings pg_show_all_file_settings
  lo_(?:import|export|creat|create|unlink|put|open|from_bytea|truncate.*) lowrite dblink.* postgres_fdw_.*
  set_config setseed nextval setval .*_to_xml(?:schema|_and_xmlschema)? ts_stat ts_rewrite crosstab\\d? connectby xpath_table
  brin_(?:de)?summarize_.* gin_clean_pending_list heap_force_.* get_raw_page binary_upgrade_.* autoprewarm_.*
  http http_(?:get|post|put|patch|delete|head) query_export_to_s3 table_import_from_s3
  change_query_priority change_session_priority change_user_priority reboot_cluster
`);

/** Functions that read files, run other SQL, take locks, change settings, advance sequences or end connections. */
export const FORBIDDEN_FUNCTIONS: Record<Dialect, RegExp> = {
  sqlite: names('load_extension readfile writefile edit fsdir zipfile fts3_tokenizer optimize pragma_optimize'),
  duckdb: names(`
    read_.* .*_scan .*_attach (?:postgres|mysql|sqlite)_(?:query|execute) parquet_.* sniff_csv glob st_read.* getenv which_secret duckdb_secrets
    query query_table json_execute_serialized_sql histogram_values summary nextval setval setseed (?:force_)?checkpoint
    (?:enable|disable)_.* truncate_duckdb_logs write_log pragma_storage_info duckdb_table_sample dbgen dsdgen start_ui.* load_aws_credentials
  `),
  postgresql: POSTGRESQL_FUNCTIONS,
  redshift: POSTGRESQL_FUNCTIONS,
  mysql: names(`
    load_file get_lock release_lock release_all_locks nextval setval sys_exec sys_eval
    (?:master|source)_(?:pos|gtid)_wait wait_for_executed_gtid_set service_.*_locks version_tokens_.*
    group_replication_.* asynchronous_connection_failover_.* keyring_key_.* spider_.*
  `),
  tsql: names(
    'fn_.*file.* fn_trace_.* fn_dump_dblog fn_dblog dm_os_enumerate_filesystem dm_os_file_exists xp_.* sp_.*',
  ),
  trino: names('query raw_query procedure native_query'),
};

/** T-SQL needs no semicolon between statements, so its reserved words that start one, or that lock, are refused anywhere. */
export const TSQL_FORBIDDEN_WORDS = names(`
  alter backup begin break bulk checkpoint close commit continue create dbcc deallocate declare delete deny drop dump
  exec execute goto grant insert kill open opendatasource openquery openrowset print raiserror readtext reconfigure
  restore return revert revoke rollback save set setuser shutdown trigger truncate update updatetext waitfor while
  writetext updlock xlock tablock tablockx holdlock
`);

/** System tables that show files or passwords. */
export const FORBIDDEN_TABLES = names(
  'pg_authid pg_shadow pg_user_mappings? pg_file_settings pg_hba_file_rules pragma_optimize global_priv sql_logins',
);

/** System tables that hold values from every table, the hidden ones too. */
export const STATISTICS_TABLES = names(
  'pg_stats.* pg_statistic.* sqlite_stat[34] column_stats column_statistics histogram',
);
