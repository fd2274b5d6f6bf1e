"""The words that a sheet may use: at the top of a column, and in place of a round."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..rummy.contracts import read_contract
from ..rummy.dates import bare_date
from ..rummy.words import fold

PLAYER = "Player: "
"""Before a heading, it makes the column a player's whatever follows."""
WRITTEN_TOTAL, START, LEFT, MISSED = "Total as written", "Starting total", "Left", "For the round missed"
BONUS, ADJUSTMENT, SEATS, BOUGHT = "Bonus", "Adjustment", "Seat", "Bought"
AT_THE_TABLE, BUYS_UNCOUNTED, ON_PAPER = "at the table", "at the table, buys not counted", "on paper"
NOBODY = ("nobody", "no one", "no-one", "noone", "none", "n/a", "-", "–", "—")
NOT_KNOWN = ("?", "unknown", "not known")
YES = ("yes", "y", "x", "×", "true", "1", "*", "✓", "✔", "w", "won", "win", "winner", "out")
NO = ("no", "n", "false", "0", "-", "–", "—", "l", "lost")
DITTO = re.compile(r"""(?i)["“”'’〃]+|ditto|same(?: day| night| date)?""")

# The headings of our own exports. The first release had no "Score kept" or "Rules in full".
RESULTS = ("date", "game", "rules", "player", "total", "place", "went_out", "buys", "net_cents")
BEFORE_THE_PLAYERS = ("Date", "Game", "Round")
AFTER_THE_PLAYERS = ("Went out", "Dealer", "Rules", "Counting", "Pot", "Score kept", "Note", "Rules in full")

_HEADINGS = {
    "date": "date, dates, date played, game date, played on, played, when, game night, night, evening, day, "
    "timestamp",
    "year": "year",
    "month": "month",
    "game": "game, games, match, game name",
    "round": "round, rounds, rnd, rd, hand, hands, contract, contracts, round contract, deal",
    "name": "player, players, name, names, player name, who, person",
    "score": "score, scores, point, points, pts, value, hand score, round score, penalty points",
    "rules": "rules, rule set, ruleset, rule, house rules, game type, variant, variation, version, type",
    "went out": "went out, who went out, out, gone out, goes out, go out, went out first, first out, out by, "
    "round winner, hand winner",
    "dealer": "dealer, dealers, dealt by, who dealt, dealt, dealing",
    "winner": "winner, winners, game winner, won by, who won, won, is winner, champion, result, outcome",
    "note": "note, notes, comment, comments, remark, remarks, memo",
    "counting": "counting",
    "pot": "pot",
    "score kept": "score kept",
    "rules in full": "rules in full",
}
_USES = {word: use for use, words in _HEADINGS.items() for word in words.split(", ")}
_LABELS = {
    "written total": WRITTEN_TOTAL,
    "start": START,
    "left": LEFT,
    "missed": MISSED,
    "seats": SEATS,
    "bought": BOUGHT,
    "total": r"(?:game(?: \d+)? |final |end )?(?:totals?|tot|sum|scores?)(?: scores?| points)?(?: game \d+)?"
    r"|final|results?",
    "winner": r"(?:game )?(?:winners?|won by)(?: ?[:=-]+ ?(.+))?"
    r"|(?!(?:games|hands|rounds|low|lowest) )(\w.{0,60}) (?:wins|won)!*",
    "place": r"places?|placing|rank|ranking|position|pos",
    "summary": r"(?:grand|sub|running|overall)[ -]?totals?|so far|overall|averages?|avg|mean|wins"
    r"|(?:games|hands|rounds) won",
    "bonus": rf"{BONUS}: ?(.+)",
    "adjustment": rf"({BONUS})|(?:{ADJUSTMENT}s?|penalty)(?:: ?(.+))?",
}
_NUMBERED = re.compile(
    r"(?:round|rnd|rd|r|hand|h|game|deal)?[ .#_]*(\d{1,6})(?:st|nd|rd|th|[.,]0+)?"
    r"(?:[ _](?:round|hand|score|points|pts))?(?: ?[-–—.:()] ?(?![\d./-]+$)(.*?)\)?)?"
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_IN_WORDS = re.compile(rf"(?:(?<=^round )|(?<=^hand ))(?:{'|'.join(_NUMBERS)})\b")


class Label(NamedTuple):
    """What a line of scores is: a "round", or one of the kinds in `_LABELS`."""

    kind: str = "round"
    number: int | None = None
    words: str = ""
    """A round's contract, a bonus's name, the reason for an adjustment, or who won."""
    says_game: bool = False
    """Whether it is written like "Game 2", which may be a round or a whole game."""


UNLABELLED = Label()


@lru_cache(maxsize=1024)
def use_called(heading: str) -> str:
    """Return the use that a heading names, however it is spelt: "Game #", "played_on". Else nothing."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", heading[:200])
    words = " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
    return _USES.get(re.sub(r"(?<!score) (no|nr|num|number|id)$", "", words), "")


@lru_cache(maxsize=1024)
def label_in(text: str) -> Label | None:
    """Return what the text says that a line is, or None if it is none of the listed words."""
    spaced = text if ":" in text else text.replace("_", " ")
    for kind, pattern in _LABELS.items():
        if match := re.fullmatch(rf"(?:{pattern}) ?[:.=]?", spaced, re.IGNORECASE):
            return Label(kind, None, next(filter(None, match.groups()), ""))
    short = text[:200].casefold()
    if match := _NUMBERED.fullmatch(_IN_WORDS.sub(lambda word: str(_NUMBERS.index(word[0]) + 1), short)):
        is_a_date = match[2] and bare_date(text)  # Such as 14-Jul-21.
        return None if is_a_date else Label("round", int(match[1]), match[2] or "", short.startswith("game"))
    return Label("round", None, text) if _is_a_contract(short) else None


def _is_a_contract(text: str) -> bool:
    """Return whether the text is a contract.

    Three letters may be initials, Arun is not a run, and dates are slow to try.
    """
    if re.fullmatch(r"[a-z]{1,3}|a[a-z]+|[^a-z]*|.*\d{4}.*", text):
        return False
    return bool(read_contract(text).melds or re.fullmatch(r"\d\d? cards?", text))


@lru_cache(maxsize=1024)
def contract_key(words: str) -> str:
    """Return the same text for every wording of one contract."""
    return read_contract(words[:200]).key


def kind_of(text: str) -> str:
    return label.kind if (label := label_in(text)) else ""


def marked_name(heading: str) -> str:
    """Return the name in "Player: Date", or nothing if the heading is not marked so."""
    return heading[len(PLAYER) :] if fold(heading[: len(PLAYER)]) == fold(PLAYER) else ""
