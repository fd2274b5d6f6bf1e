import pytest
from click.testing import CliRunner

from scorekeeper.cli import main


@pytest.fixture
def run(app):
    def run(*arguments):
        folder = app.extensions["household"].folder
        return CliRunner().invoke(main, ["--data", str(folder), *map(str, arguments)], catch_exceptions=False)

    return run


@pytest.fixture
def bring(run, tmp_path):
    """Imports a sheet, whose rows may be parted by bars, on the command line."""

    def bring(sheet, *options, name="sheet.csv"):
        (tmp_path / name).write_text(sheet.replace("|", "\n"))
        return run("import", tmp_path / name, "--rules", "runs-and-sets", *options)

    return bring
