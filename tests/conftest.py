import shutil
from pathlib import Path

import pytest
from flask import Flask
from helpers import Device, app_for, stop
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, event

from scorekeeper.store.db import migrate

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the endurance tests at full length.")


def pytest_itemcollected(item):
    if item.path.is_relative_to(Path(__file__).with_name("browser")):
        item.add_marker("browser")


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("--long"):
        pytest.skip("Runs with --long.")


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """Every test has an app of its own, which would otherwise compile each template again."""
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))}


@pytest.fixture(autouse=True)
def databases_closed():
    """From Python 3.13 a connection that is left open is a warning, and would fail some later test."""
    engines = set()

    def note(connection):
        engines.add(connection.engine)

    event.listen(Engine, "engine_connect", note)
    yield
    event.remove(Engine, "engine_connect", note)
    for engine in engines:
        engine.dispose()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "scorekeeper.db"
    migrate(path)
    return path


@pytest.fixture
def data_folder(tmp_path, empty_database):
    """With a copy of an empty database, since that is quicker than migrating another."""
    folder = tmp_path / "data"
    folder.mkdir()
    shutil.copy(empty_database, folder)
    return folder


@pytest.fixture
def app(data_folder):
    """A new household, with its context pushed so that tests can call the store."""
    app = app_for(data_folder)
    with app.app_context():
        yield app
    stop(app)


@pytest.fixture
def tablet(app):
    """A device that has given the household code."""
    return Device(app).paired()
