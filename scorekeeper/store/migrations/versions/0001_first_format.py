"""The first format."""

from alembic import op

revision = "0001"
down_revision = None

OF_GAME = "FOREIGN KEY (game) REFERENCES games (number) ON DELETE CASCADE"
STATEMENTS = f"""
PRAGMA application_id = 1383427437;

CREATE TABLE imports (id TEXT NOT NULL PRIMARY KEY, file_name TEXT NOT NULL, at TEXT NOT NULL);

CREATE TABLE players (
    id INTEGER NOT NULL PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL, retired BOOLEAN NOT NULL,
    import_id TEXT, UNIQUE (folded), FOREIGN KEY (import_id) REFERENCES imports (id) ON DELETE SET NULL
);

CREATE TABLE rule_sets (
    id TEXT NOT NULL PRIMARY KEY, folded TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (folded)
);

CREATE TABLE rule_copies (
    id INTEGER NOT NULL PRIMARY KEY, name TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (body)
);

CREATE TABLE games (
    number INTEGER NOT NULL PRIMARY KEY, id TEXT NOT NULL, rule_set TEXT,
    rule_copy INTEGER NOT NULL REFERENCES rule_copies (id), seating TEXT NOT NULL, played_on TEXT NOT NULL,
    note TEXT NOT NULL, binned BOOLEAN NOT NULL, status TEXT NOT NULL, ended_at TEXT, revision TEXT NOT NULL,
    rematch TEXT, guest_link TEXT, sent_hands TEXT NOT NULL, import_id TEXT REFERENCES imports (id),
    fingerprint TEXT, UNIQUE (id)
);
CREATE INDEX ix_games_rule_copy ON games (rule_copy);
CREATE INDEX ix_games_guest_link ON games (guest_link);
CREATE INDEX ix_games_import_id ON games (import_id);
CREATE INDEX ix_games_listed ON games (binned, played_on DESC, number);
CREATE INDEX ix_games_status ON games (status, binned, played_on);

CREATE TABLE seats (
    game INTEGER NOT NULL, seat INTEGER NOT NULL, player INTEGER NOT NULL REFERENCES players (id),
    PRIMARY KEY (game, seat), {OF_GAME}
) WITHOUT ROWID;
CREATE UNIQUE INDEX ix_seats_player ON seats (player, game);

CREATE TABLE moves (
    game INTEGER NOT NULL, position INTEGER NOT NULL, at TEXT NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (game, position), {OF_GAME}
) WITHOUT ROWID;

CREATE TABLE results_version (version INTEGER NOT NULL PRIMARY KEY);

CREATE TABLE game_results (
    game INTEGER NOT NULL PRIMARY KEY, played_on TEXT NOT NULL, comparable TEXT NOT NULL,
    rule_copy INTEGER NOT NULL, rounds INTEGER NOT NULL, {OF_GAME}
);
CREATE INDEX ix_game_results_comparable ON game_results (comparable, rule_copy, rounds, played_on);

CREATE TABLE seat_results (
    player INTEGER NOT NULL, played_on TEXT NOT NULL, game INTEGER NOT NULL, seat INTEGER NOT NULL,
    comparable TEXT NOT NULL, place INTEGER, total INTEGER, buys INTEGER, net INTEGER, full_total INTEGER,
    worst_hand INTEGER, go_outs INTEGER, comeback INTEGER, margin INTEGER,
    PRIMARY KEY (player, played_on, game), {OF_GAME}
) WITHOUT ROWID;
CREATE INDEX ix_seat_results_game ON seat_results (game, place);
CREATE INDEX ix_seat_results_full_total ON seat_results (comparable, full_total);
CREATE INDEX ix_seat_results_worst_hand ON seat_results (comparable, worst_hand);
CREATE INDEX ix_seat_results_go_outs ON seat_results (comparable, go_outs);
CREATE INDEX ix_seat_results_comeback ON seat_results (comparable, comeback);
CREATE INDEX ix_seat_results_margin ON seat_results (comparable, margin);

CREATE TABLE hand_results (
    game INTEGER NOT NULL, round INTEGER NOT NULL, player INTEGER NOT NULL, comparable TEXT NOT NULL,
    hand INTEGER NOT NULL, PRIMARY KEY (game, round, player), {OF_GAME}
) WITHOUT ROWID;
CREATE INDEX ix_hand_results_player ON hand_results (player, comparable, round, hand)
"""


def upgrade() -> None:
    for statement in STATEMENTS.split(";"):
        op.execute(statement)
