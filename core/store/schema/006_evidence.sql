CREATE TABLE measurements (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, "commit" TEXT NOT NULL,
    command TEXT NOT NULL, terms TEXT NOT NULL, seed INTEGER, host TEXT NOT NULL, time REAL NOT NULL,
    seconds REAL NOT NULL, passed INTEGER NOT NULL, metrics TEXT NOT NULL, cases TEXT NOT NULL, output TEXT NOT NULL
);
CREATE INDEX measurements_by_commit ON measurements ("commit", terms);

ALTER TABLE variants ADD COLUMN "commit" TEXT;

ALTER TABLE runs ADD COLUMN flag_kinds TEXT NOT NULL DEFAULT '{}';
UPDATE runs SET flag_kinds = (
    SELECT json_group_object(value, CASE WHEN value LIKE 'It was cut off%' THEN 'cut-off' ELSE 'denied' END)
    FROM json_each(flags) WHERE value = 'It was cut off, and resumed.' OR value LIKE 'A tool call of % was denied: %'
) WHERE flags != '[]';
UPDATE runs SET flag_kinds = json_set(flag_kinds, '$."It ran out of time."', 'timed-out')
WHERE status = 'failed' AND (error LIKE 'The command timed out.%' OR error LIKE '%; raise `timeout`.');
