"""The forms of Settings: a new household code, and choosing a backup to restore."""

from pathlib import Path

from wtforms import HiddenField, StringField

from ...backups.making import Backup
from ...rummy import Refused
from ..forms import PageForm, file_field


class NewCodeForm(PageForm):
    replaces = HiddenField()


class FileForm(PageForm):
    file = file_field("Backup file")


class KeptForm(PageForm):
    """Each of the backups in the data folder is a button."""

    id_prefix = "kept-"
    backup = StringField()

    def among(self, backups: list[Backup]) -> Path:
        for backup in backups:
            if backup.path.name == self.backup.data:
                return backup.path
        raise Refused("That backup is no longer kept. Choose another.")
