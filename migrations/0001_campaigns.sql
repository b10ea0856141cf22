-- One set of migrations serves PostgreSQL and SQLite. Times are milliseconds since 1970.

-- A guest, who came by an invite, has no login and no password.
CREATE TABLE accounts (
    id UUID PRIMARY KEY,
    name TEXT NOT NULL,
    login TEXT UNIQUE,
    password_hash TEXT,
    is_admin BOOLEAN NOT NULL
);

CREATE TABLE tokens (
    hash BYTEA PRIMARY KEY,
    account UUID NOT NULL REFERENCES accounts (id),
    made_at BIGINT NOT NULL
);

CREATE TABLE campaigns (
    id UUID PRIMARY KEY,
    name TEXT NOT NULL,
    system TEXT NOT NULL,
    made_at BIGINT NOT NULL
);

CREATE TABLE members (
    id UUID PRIMARY KEY,
    account UUID NOT NULL REFERENCES accounts (id),
    campaign UUID NOT NULL REFERENCES campaigns (id),
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    UNIQUE (account, campaign),
    UNIQUE (campaign, name)
);

CREATE TABLE invites (
    hash BYTEA PRIMARY KEY,
    campaign UUID NOT NULL REFERENCES campaigns (id),
    role TEXT NOT NULL,
    made_at BIGINT NOT NULL
);

-- One row for each accepted command. The primary key fences off a second writer, and the receipt a second run.
-- `facts` and `lines` are JSON, kept as text because the database never looks inside.
CREATE TABLE events (
    campaign UUID NOT NULL,
    seq BIGINT NOT NULL,
    receipt UUID NOT NULL,
    member UUID,
    at BIGINT NOT NULL,
    facts TEXT NOT NULL,
    lines TEXT,
    created UUID,
    PRIMARY KEY (campaign, seq),
    UNIQUE (campaign, receipt)
);

CREATE INDEX events_with_lines ON events (campaign, seq) WHERE lines IS NOT NULL;

-- A cache of the events up to `seq`. It can be deleted at any time.
CREATE TABLE snapshots (
    campaign UUID PRIMARY KEY REFERENCES campaigns (id),
    seq BIGINT NOT NULL,
    state TEXT NOT NULL
);
