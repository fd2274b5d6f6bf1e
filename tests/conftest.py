import pytest
from helpers import Device, app_for, stop
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the endurance tests at full length.")


@pytest.fixture
def app(tmp_path):
    """A new household, with its context pushed so that tests can call the store."""
    app = app_for(tmp_path / "data")
    with app.app_context():
        yield app
    stop(app)


@pytest.fixture
def tablet(app):
    """A device that has given the household code."""
    return Device(app).paired()
