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

-- A token acts as `member`, who is its maker or else a seat of the token's own.
CREATE TABLE api_tokens (
    hash BYTEA PRIMARY KEY,
    id UUID NOT NULL,
    campaign UUID NOT NULL REFERENCES campaigns (id),
    member UUID NOT NULL,
    made_by UUID NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    is_read_only BOOLEAN NOT NULL,
    made_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    used_at BIGINT
);

CREATE INDEX api_tokens_of_a_campaign ON api_tokens (campaign);

-- A webhook's outbox is its campaign's events from `seq` on, less the first `taken` pieces of that one.
-- `subscription` is JSON. The secret is kept as it is, since signing needs it.
CREATE TABLE webhooks (
    id UUID PRIMARY KEY,
    campaign UUID NOT NULL REFERENCES campaigns (id),
    made_by UUID NOT NULL,
    made_at BIGINT NOT NULL,
    url TEXT NOT NULL,
    secret BYTEA NOT NULL,
    subscription TEXT NOT NULL,
    is_on BOOLEAN NOT NULL,
    seq BIGINT NOT NULL,
    taken BIGINT NOT NULL,
    tries BIGINT NOT NULL,
    failing_since BIGINT,
    next_try_at BIGINT NOT NULL
);

CREATE INDEX webhooks_of_a_campaign ON webhooks (campaign);

-- A webhook's latest tries.
CREATE TABLE deliveries (
    webhook UUID NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    summary TEXT NOT NULL,
    status BIGINT,
    fault TEXT,
    PRIMARY KEY (webhook, number)
);
