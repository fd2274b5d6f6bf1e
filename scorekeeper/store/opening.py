"""Getting the database ready at start-up, without ever harming one that is not."""

from ..rummy.refusal import Refused
from .backups import back_up, backups_in, latest_good
from .household import Household
from .schema import Damaged, format_of, known_formats, migrate


def open_database(household: Household) -> None:
    path = household.database
    if not path.exists() or not (path.stat().st_size or backups_in(household.backups)):
        migrate(path)
        return
    try:
        version = format_of(path, thorough=False)
    except Damaged as damage:
        good = latest_good(household)
        advice = (
            f"The latest good backup is {good}. To go back to it, run: "
            f'scorekeeper --data "{household.folder}" restore "{good}"'
            if good
            else "There is no good backup beside it. Restore one with “scorekeeper restore FILE”, "
            "or move the file away to start afresh."
        )
        raise Refused(f"{path} {damage}, and has been left as it is. {advice}") from None
    except Refused as refusal:
        raise Refused(f"{path} {refusal}. It has been left as it is.") from None
    if version != known_formats()[-1]:
        if not back_up(household, "upgrade"):
            raise Refused(f"The scores need a backup before an upgrade. {household.settings.backup_trouble}")
        migrate(path)
