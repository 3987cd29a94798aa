CREATE TABLE runs (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
    trigger TEXT NOT NULL, event TEXT NOT NULL, options TEXT NOT NULL, versions TEXT NOT NULL,
    created REAL NOT NULL, started REAL, finished REAL,
    note TEXT NOT NULL, error TEXT NOT NULL, stopped TEXT NOT NULL, flags TEXT NOT NULL,
    cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL,
    proposal TEXT, chain TEXT, summary TEXT NOT NULL
);
CREATE INDEX runs_by_time ON runs (created);
CREATE INDEX runs_by_workflow ON runs (workflow, created);
CREATE INDEX runs_by_status ON runs (status, created);

CREATE TABLE steps (run_id TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run_id, key));

CREATE TABLE activities (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    phase TEXT NOT NULL, since REAL NOT NULL, measurements TEXT NOT NULL
);

CREATE TABLE attempts (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    status TEXT NOT NULL, created REAL NOT NULL, parent TEXT, "commit" TEXT, metric REAL, delta REAL,
    description TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL, verdict TEXT NOT NULL,
    noise REAL, runs INTEGER NOT NULL, fingerprint TEXT NOT NULL
);
CREATE INDEX attempts_by_workflow ON attempts (workflow);
CREATE INDEX attempts_by_run ON attempts (run_id, status);
CREATE INDEX attempts_by_fingerprint ON attempts (workflow, fingerprint);

CREATE TABLE proposals (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT, key TEXT NOT NULL, status TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, rationale TEXT NOT NULL, sealed TEXT NOT NULL, flags TEXT NOT NULL,
    effect TEXT, measure TEXT, created REAL NOT NULL, decided REAL, reason TEXT NOT NULL,
    successor TEXT, landing TEXT, intent TEXT, url TEXT NOT NULL, finding TEXT,
    file TEXT NOT NULL, mirrored INTEGER NOT NULL
);
CREATE INDEX proposals_by_status ON proposals (status);
CREATE INDEX proposals_by_workflow ON proposals (workflow, key);
CREATE INDEX proposals_by_run ON proposals (run_id);
CREATE INDEX proposals_behind ON proposals (mirrored);
CREATE INDEX proposals_by_file ON proposals (file);
CREATE TABLE diffs (id TEXT PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE chains (
    id TEXT PRIMARY KEY, steps TEXT NOT NULL, runs TEXT NOT NULL, current INTEGER NOT NULL, pass_output INTEGER NOT NULL
);

CREATE TABLE calls (
    run_id TEXT NOT NULL, workflow TEXT NOT NULL, role TEXT NOT NULL, agent TEXT NOT NULL, model TEXT NOT NULL,
    time REAL NOT NULL, seconds REAL NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, cost REAL, estimated INTEGER NOT NULL
);
CREATE INDEX calls_by_run ON calls (run_id);
CREATE INDEX calls_by_workflow ON calls (workflow);
CREATE TABLE days (
    id TEXT PRIMARY KEY, cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL
);

CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL);
CREATE TABLE requests (id TEXT PRIMARY KEY, time REAL NOT NULL, action TEXT NOT NULL, answer TEXT);
CREATE TABLE facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
