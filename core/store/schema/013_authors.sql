ALTER TABLE evaluations ADD COLUMN author TEXT NOT NULL DEFAULT 'import';
ALTER TABLE evaluations ADD COLUMN written REAL NOT NULL DEFAULT 0;
ALTER TABLE evaluations ADD COLUMN weak TEXT NOT NULL DEFAULT '[]';
ALTER TABLE evaluations ADD COLUMN quotes TEXT NOT NULL DEFAULT '{}';
ALTER TABLE evaluations ADD COLUMN work TEXT NOT NULL DEFAULT '';
ALTER TABLE evaluations ADD COLUMN shifts TEXT NOT NULL DEFAULT '{}';
ALTER TABLE evaluations ADD COLUMN authors TEXT NOT NULL DEFAULT '{}';
ALTER TABLE evaluations ADD COLUMN judges TEXT NOT NULL DEFAULT '{}';
ALTER TABLE judgings ADD COLUMN finished REAL;
UPDATE evaluations SET author = 'judge:' || evaluator WHERE evaluator != '';

-- The rows of a run that has several become its opinions, dated in the order in which they came.
CREATE TABLE opinions AS
SELECT id, workflow, run_id, time, status, scores, lowest, notes, breaches, evaluator, criteria, judge, directives,
    program, author, CAST(round(time + 0.001 * row_number() OVER run, 3) AS REAL) AS written, weak, quotes, work,
    shifts, authors, judges
FROM evaluations
WHERE (workflow, run_id, time) IN (SELECT workflow, run_id, time FROM evaluations GROUP BY 1, 2, 3 HAVING count(*) > 1)
WINDOW run AS (PARTITION BY workflow, run_id, time ORDER BY rowid);
CREATE UNIQUE INDEX opinions_by_id ON opinions (id);
CREATE INDEX opinions_by_run ON opinions (run_id);
CREATE INDEX opinions_by_workflow ON opinions (workflow, written, id);

-- One row stays for each such run: that of the first judge by name, or else the latest.
DELETE FROM evaluations WHERE id IN (
    SELECT id FROM (
        SELECT id, row_number() OVER (
            PARTITION BY workflow, run_id, time ORDER BY evaluator = '', evaluator, written DESC
        ) AS place FROM opinions
    ) WHERE place > 1
);

-- It takes the score that counts for each criterion, and the versions of the first judge that scored it.
CREATE TEMP TABLE counted AS
SELECT * FROM (
    SELECT *, row_number() OVER (
        PARTITION BY kept, criterion ORDER BY evaluator NOT IN ('', first_judge), written DESC
    ) AS place FROM (
        SELECT e.id AS kept, s.key AS criterion, s.value, o.author, o.evaluator, o.written,
            first_value(o.evaluator) OVER judged AS first_judge, first_value(o.judge) OVER judged AS judge,
            first_value((SELECT value FROM json_each(o.criteria) WHERE key = s.key)) OVER judged AS version
        FROM opinions o JOIN evaluations e USING (workflow, run_id, time), json_each(o.scores) s
        WINDOW judged AS (PARTITION BY e.id, s.key ORDER BY o.evaluator = '', o.evaluator, o.written DESC)
    )
) WHERE place = 1;
CREATE INDEX counted_by_row ON counted (kept);
UPDATE evaluations SET (scores, lowest, criteria, authors, judges) = (
    SELECT json_patch(evaluations.scores, json_group_object(criterion, value)), min(value),
        json_patch('{}', json_group_object(criterion, version)),
        json_patch('{}', json_group_object(criterion, nullif(author, evaluations.author))),
        json_patch('{}', json_group_object(criterion, nullif(nullif(judge, ''), evaluations.judge)))
    FROM counted WHERE kept = evaluations.id
) WHERE id IN (SELECT kept FROM counted);
DROP TABLE counted;
