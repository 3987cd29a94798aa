CREATE TABLE evaluations (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, time REAL NOT NULL, status TEXT NOT NULL,
    scores TEXT NOT NULL, lowest REAL NOT NULL, notes TEXT NOT NULL, breaches TEXT NOT NULL, evaluator TEXT NOT NULL,
    criteria TEXT NOT NULL, judge TEXT NOT NULL, directives TEXT NOT NULL, program TEXT NOT NULL
);
-- Counting, sampling and finding the lowest read this index alone.
CREATE INDEX evaluations_by_time ON evaluations (workflow, time, id, lowest);
CREATE INDEX evaluations_by_run ON evaluations (run_id);

CREATE TABLE judgings (
    id TEXT PRIMARY KEY, evaluator TEXT NOT NULL, done INTEGER NOT NULL, failures INTEGER NOT NULL
);
CREATE INDEX judgings_by_evaluator ON judgings (evaluator);
