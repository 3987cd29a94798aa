CREATE TABLE tickets (
    id TEXT PRIMARY KEY, routing TEXT NOT NULL, track TEXT NOT NULL, version TEXT NOT NULL,
    champion TEXT NOT NULL, candidate TEXT NOT NULL, experiment TEXT NOT NULL, share REAL NOT NULL,
    weights TEXT NOT NULL, issued REAL NOT NULL, run_id TEXT
);
CREATE INDEX tickets_by_routing ON tickets (routing, issued);

CREATE TABLE records (id TEXT PRIMARY KEY, time REAL NOT NULL, record TEXT NOT NULL);
CREATE INDEX records_by_time ON records (time);

CREATE TABLE merges (
    id TEXT PRIMARY KEY, fate TEXT NOT NULL, noticed REAL NOT NULL, time REAL NOT NULL,
    base TEXT NOT NULL, "commit" TEXT NOT NULL, survival REAL, settled INTEGER NOT NULL
);
CREATE INDEX merges_unsettled ON merges (settled);
CREATE INDEX merges_by_time ON merges (noticed);
CREATE INDEX merges_by_commit ON merges ("commit");
