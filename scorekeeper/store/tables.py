"""The tables as they are today. `migrations/` makes them; a test holds the two together."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text, desc

metadata = MetaData()


def _game() -> Column[int]:
    return Column("game", Integer, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True)


imports = Table(
    "imports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("file_name", Text, nullable=False),
    Column("at", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded", Text, nullable=False, unique=True),
    Column("retired", Boolean, nullable=False, default=False),
    Column("import_id", Text, ForeignKey("imports.id", ondelete="SET NULL")),
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("folded", Text, nullable=False, unique=True),
    Column("body", Text, nullable=False),
)

# Frozen, and shared by all games played to exactly the same rules.
rule_copies = Table(
    "rule_copies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("body", Text, nullable=False, unique=True),
)

games = Table(
    "games",
    metadata,
    Column("number", Integer, primary_key=True),  # The order of play within a day. Never shown or linked to.
    Column("id", Text, nullable=False, unique=True),
    Column("rule_set", Text),
    Column("rule_copy", Integer, ForeignKey("rule_copies.id"), nullable=False, index=True),
    Column("seating", Text, nullable=False),
    Column("played_on", Text, nullable=False),
    Column("note", Text, nullable=False, default=""),
    Column("binned", Boolean, nullable=False, default=False),
    Column("status", Text, nullable=False),
    Column("ended_at", Text),
    Column("revision", Text, nullable=False),
    Column("rematch", Text),
    Column("guest_link", Text, index=True),
    Column("sent_hands", Text, nullable=False, default="{}"),
    Column("import_id", Text, ForeignKey("imports.id"), index=True),
    Column("fingerprint", Text),
    Index("ix_games_listed", "binned", desc("played_on"), "number"),
    Index("ix_games_status", "status", "binned", "played_on"),
)

seats = Table(
    "seats",
    metadata,
    _game(),
    Column("seat", Integer, primary_key=True),
    Column("player", Integer, ForeignKey("players.id"), nullable=False),
    Index("ix_seats_player", "player", "game", unique=True),
    sqlite_with_rowid=False,
)

moves = Table(
    "moves",
    metadata,
    _game(),
    Column("position", Integer, primary_key=True),
    Column("at", Text, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The rest is derived from finished games by `results.py`, and can be thrown away and made again.

results_version = Table("results_version", metadata, Column("version", Integer, primary_key=True))

game_results = Table(
    "game_results",
    metadata,
    _game(),
    Column("played_on", Text, nullable=False),
    Column("comparable", Text, nullable=False),
    Column("rule_copy", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Index("ix_game_results_comparable", "comparable", "rule_copy", "rounds", "played_on"),
)

RECORD_COLUMNS = ("full_total", "worst_hand", "go_outs", "comeback", "margin")

seat_results = Table(
    "seat_results",
    metadata,
    Column("player", Integer, primary_key=True),
    Column("played_on", Text, primary_key=True),
    _game(),
    Column("seat", Integer, nullable=False),
    Column("comparable", Text, nullable=False),
    *(Column(name, Integer) for name in ("place", "total", "buys", "net", *RECORD_COLUMNS)),
    Index("ix_seat_results_game", "game", "place"),
    *(Index(f"ix_seat_results_{name}", "comparable", name) for name in RECORD_COLUMNS),
    sqlite_with_rowid=False,
)

hand_results = Table(
    "hand_results",
    metadata,
    _game(),
    Column("round", Integer, primary_key=True),
    Column("player", Integer, primary_key=True),
    Column("comparable", Text, nullable=False),
    Column("hand", Integer, nullable=False),
    Index("ix_hand_results_player", "player", "comparable", "round", "hand"),
    sqlite_with_rowid=False,
)
