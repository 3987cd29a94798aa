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

ALTER TABLE proposals ADD COLUMN reverts TEXT NOT NULL DEFAULT '';
UPDATE proposals SET reverts = substr(key, 8), key = substr(key, 8) WHERE key GLOB 'revert:*';
ALTER TABLE proposals ADD COLUMN came_ticked INTEGER NOT NULL DEFAULT 0;
UPDATE proposals SET came_ticked = 1 WHERE reason GLOB 'This diff came with its box ticked*';
UPDATE proposals SET effect = json_set(effect, '$.rules.by_key', json('true'))
WHERE json_extract(effect, '$.rules.amends') = 'task-profiles.json';
-- Of jumar's own files, all but the config and the JSON files are programs.
UPDATE proposals SET effect = json_set(effect, '$.rules.audited', json('true'))
WHERE json_extract(effect, '$.rules.amends') NOT IN ('', 'jumar.toml')
AND json_extract(effect, '$.rules.amends') NOT GLOB '*.json';
-- A task's check reads the task's output.
UPDATE proposals SET effect = json_set(effect, '$.check_input', coalesce((
    SELECT json_extract(CAST(value AS TEXT), '$') FROM steps WHERE run_id = proposals.run_id AND key = 'output'
), '')) WHERE json_extract(effect, '$.check') != '' AND run_id IN (SELECT id FROM runs WHERE kind = 'task');
