-- A cache of a campaign as it was after event `seq`, as JSON in Zstandard. Any row can be deleted at any time.
CREATE TABLE snapshots (
    campaign UUID NOT NULL,
    seq BIGINT NOT NULL,
    state BYTEA NOT NULL,
    PRIMARY KEY (campaign, seq)
);
