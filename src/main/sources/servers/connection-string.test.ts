import { expect, test } from 'vitest';
import { addressOf, tlsOf } from './address.ts';
import { isConnectionString, parseConnectionString } from './connection-string.ts';

test.each([
  ['postgres://ann:p%40ss@db.test:6543/sales?sslmode=require', 'postgresql://ann@db.test:6543/sales', 'p@ss', 'verify'],
  [
    ' "postgresql+psycopg2://ann:p@s/s#100%@db.test/sales" \n',
    'postgresql://ann@db.test:5432/sales',
    'p@s/s#100%',
    'verify',
  ],
  ['mysql://ann:a;b=c?d@db.test/sales', 'mysql://ann@db.test:3306/sales', 'a;b=c?d', 'verify'],
  ['postgresql://ann:12/ab@db.test/sales', 'postgresql://ann@db.test:5432/sales', '12/ab', 'verify'],
  ['postgresql://[::1]/sales?user=ann@corp&password=a=b', 'postgresql://ann@corp@[::1]:5432/sales', 'a=b', 'off'],
  ['postgresql://ann@/sales?host=/run/postgresql', 'postgresql://ann@/run/postgresql:5432/sales', undefined, 'off'],
  [
    "host=db.test dbname=sales user=ann password='a b;\\'c' sslmode=disable",
    'postgresql://ann@db.test:5432/sales',
    "a b;'c",
    'off',
  ],
  ['Host=db.test;Database=sales;Username=ann;Password=x', 'postgresql://ann@db.test:5432/sales', 'x', 'verify'],
  ['mariadb://root@localhost/sales', 'mysql://root@localhost:3306/sales', undefined, 'off'],
  ['jdbc:mysql://db.test/sales?user=ann&useSSL=false', 'mysql://ann@db.test:3306/sales', undefined, 'off'],
  ['Server=db.test;Port=3306;Database=sales;Uid=ann;Pwd=x;', 'mysql://ann@db.test:3306/sales', 'x', 'verify'],
  [
    'Server=tcp:db.test,14330; Initial Catalog=sales; User ID=ann; Password="a;""b"; Encrypt=True; TrustServerCertificate=True',
    'sqlserver://ann@db.test:14330/sales',
    'a;"b',
    'encrypt',
  ],
  [
    'Driver={ODBC Driver 18 for SQL Server};Server=.\\SQLEXPRESS;Database=sales;UID=ann;PWD={a;}}b}',
    'sqlserver://ann@localhost\\SQLEXPRESS/sales',
    'a;}b',
    'off',
  ],
  [
    'jdbc:sqlserver://db.test:1433;databaseName=sales;user=ann;password=a@b',
    'sqlserver://ann@db.test:1433/sales',
    'a@b',
    'verify',
  ],
  [
    'postgres://ann@c.eu-west-1.redshift.amazonaws.com/dev',
    'redshift://ann@c.eu-west-1.redshift.amazonaws.com:5439/dev',
    undefined,
    'verify',
  ],
  ['trino://ann@lake.test/hive/web', 'trino://ann@lake.test:443/hive', undefined, 'verify'],
])('reads %s', (text, address, password, tls) => {
  const parsed = parseConnectionString(text);
  expect(isConnectionString(text)).toBe(true);
  expect([addressOf(parsed.settings), parsed.password, tlsOf(parsed.settings)]).toEqual([address, password, tls]);
});

test('reads Windows authentication and a schema', () => {
  expect(parseConnectionString('Data Source=db;Integrated Security=SSPI').settings.windowsAuthentication).toBe(true);
  expect(parseConnectionString('trino://lake.test/hive/web').settings.schema).toBe('web');
});

test.each([
  ['mongodb://ann:hunter2@db.test/sales', 'not mongodb'],
  ['postgres://ann:hunter2@db.test:abc/sales', 'A URL looks like'],
  ['Server=db.test,abc;Password=hunter2', 'port is not a number'],
  ['postgres://ann:hunter2@db.test:99999/sales', 'at most 65535'],
  ['Password=hunter2', 'names no server'],
])('%s is explained without its password', (text, cause) => {
  expect(() => parseConnectionString(text)).toThrow(cause);
  expect(() => parseConnectionString(text)).not.toThrow('hunter2');
});
