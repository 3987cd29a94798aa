CREATE TABLE search_requests (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, verb TEXT NOT NULL, text TEXT NOT NULL, target TEXT,
    created REAL NOT NULL, status TEXT NOT NULL, attempt TEXT, outcome TEXT NOT NULL
);
CREATE INDEX search_requests_by_status ON search_requests (workflow, status);
CREATE INDEX search_requests_by_attempt ON search_requests (attempt);
