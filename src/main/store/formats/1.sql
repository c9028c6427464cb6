-- A populated store as format 1 wrote it. It is never edited.
PRAGMA user_version = 1;
CREATE TABLE documents (kind TEXT NOT NULL, id TEXT NOT NULL, source_id TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, id)) STRICT;
CREATE TABLE conversations (id TEXT PRIMARY KEY, source_id TEXT NOT NULL, title TEXT NOT NULL, updated_at INTEGER NOT NULL, deleted_at INTEGER) STRICT;
CREATE TABLE turns (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE, mode TEXT NOT NULL, at INTEGER NOT NULL, text TEXT NOT NULL, sentence TEXT, sql TEXT, answer TEXT) STRICT;
CREATE INDEX turns_by_conversation ON turns (conversation_id, position);

INSERT INTO documents VALUES
  ('knowledge', 'till', 'till', '{"glossary":[{"term":"takings","meaning":"Paid sales"}],"descriptions":{"sales":"One row a sale"},"hiddenTables":["staff"],"currency":"EUR","examples":[{"question":"How many sales?","sql":"SELECT count(*) FROM sales"}],"useExamples":true,"savedQuestionsOnly":false}'),
  ('boards', 'till', 'till', '[{"id":"tile","title":"Sales","sql":"SELECT count(*) FROM sales","asked":null,"view":"auto","wide":false}]'),
  ('preferences', 'window', NULL, '{"theme":"dark"}');
INSERT INTO conversations VALUES ('monday', 'till', 'Monday’s figures', 1798880400000, NULL);
INSERT INTO turns VALUES
  (1, 'first', 'monday', 'question', 1798880400000, 'How many sales?', 'There are 12 sales.', 'SELECT count(*) FROM sales',
   '{"kind":"data","text":"There are 12 sales.","sql":"SELECT count(*) FROM sales","columns":["count(*)"],"rows":[[12]],"truncated":false,"confidence":"checked","notes":[],"modelCalls":1,"ms":900,"columnInfo":[{"label":"Sales","type":"integer","format":"number","additive":true,"sensitive":false}],"rowCount":1,"resultId":null,"currency":"EUR","counted":"Rows of sales","tables":["sales"],"chart":null,"choices":[],"followUps":[],"insights":[],"steps":[{"name":"run","ms":2}],"prompt":null,"replies":[],"tokens":{"read":300,"written":8}}'),
  (2, 'second', 'monday', 'question', 1798880460000, 'And by day?', NULL, NULL, NULL);
