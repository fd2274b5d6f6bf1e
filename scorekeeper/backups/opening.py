"""Getting the database ready at start-up, without ever harming one that is not."""

from ..rummy.refusal import Refused
from ..rummy.words import listing
from ..store.household import Household
from ..store.schema import Damaged, format_of, known_formats, migrate
from .making import all_backups, back_up, backups_in, latest_good
from .photos import unpack


class NeedsRestoring(Refused):
    """The database is damaged or gone. `backup` is the latest good one, if there is any."""

    def __init__(self, household: Household, fault: str, fresh_start: str) -> None:
        latest = latest_good(all_backups(household))
        self.fault, self.backup = fault, latest.path if latest else None
        advice = (
            f"The latest good backup is {self.backup}. To go back to it, run: "
            f'scorekeeper --data "{household.folder}" restore "{self.backup}"'
            if self.backup
            else "There is no good backup beside it. Restore one with “scorekeeper restore FILE”."
        )
        super().__init__(f"{fault} {advice}\nTo start afresh instead, move away {fresh_start}.")


def open_database(household: Household) -> None:
    path = household.database
    if not (path.exists() and path.stat().st_size) and not all_backups(household):
        migrate(path)
    elif _format(household) != known_formats()[-1]:
        if not back_up(household, "upgrade"):
            raise Refused(f"The scores need a backup before an upgrade. {household.settings.backup_trouble}")
        migrate(path)
    unpack(path, household.photos)  # Someone may have put a downloaded backup in the database's place.
    if household.outside and backups_in(household.backups) and not _has_second_copy(household):
        back_up(household, "game")


def _has_second_copy(household: Household) -> bool:
    folder = household.second_folder()
    return bool(folder and backups_in(folder))


def _format(household: Household) -> str:
    path = household.database
    # Starting empty beside backups would hide the loss, and in time thin out the only copies.
    backups = [f"the backups in {folder}" for folder in household.backup_folders if backups_in(folder)]
    if not path.exists():
        raise NeedsRestoring(household, f"{path} is gone, but there are backups of it.", listing(backups))
    try:
        return format_of(path, thorough=False)
    except Damaged as damage:
        fault = f"{path} {damage}, and has been left as it is."
        raise NeedsRestoring(household, fault, listing(["the file", *backups])) from None
    except Refused as refusal:
        raise Refused(f"{path} {refusal}. It has been left as it is.") from None
