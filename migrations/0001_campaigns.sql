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
    made_at BIGINT NOT NULL,
    is_deleted BOOLEAN NOT NULL
);

-- A seat at a table. `invite` is the one that they came by, and `left_at` the last event that they were there for.
CREATE TABLE members (
    campaign UUID NOT NULL REFERENCES campaigns (id),
    id UUID NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    revision BIGINT NOT NULL,
    is_removed BOOLEAN NOT NULL,
    invite UUID,
    left_at BIGINT,
    PRIMARY KEY (campaign, id),
    UNIQUE (campaign, name)
);

-- Who can sit in a seat. A second device is a second account, so a link to one seat opens nothing else.
CREATE TABLE holders (
    account UUID NOT NULL REFERENCES accounts (id),
    campaign UUID NOT NULL REFERENCES campaigns (id),
    member UUID NOT NULL,
    is_approved BOOLEAN NOT NULL,
    PRIMARY KEY (account, campaign)
);

CREATE INDEX holders_of_a_seat ON holders (campaign, member);

-- With a `member`, it is that member's own link to their seat.
CREATE TABLE invites (
    hash BYTEA PRIMARY KEY,
    id UUID NOT NULL,
    campaign UUID NOT NULL REFERENCES campaigns (id),
    role TEXT NOT NULL,
    member UUID,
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
