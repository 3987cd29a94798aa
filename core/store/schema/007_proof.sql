ALTER TABLE attempts ADD COLUMN proof TEXT;
UPDATE attempts SET proof = CASE WHEN reason = 'Better, measured once.' THEN 'likely' ELSE 'proven' END
WHERE status = 'keep' AND run_id != '';

CREATE INDEX measurements_by_run ON measurements (run_id);
