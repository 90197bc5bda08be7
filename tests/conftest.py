import copy
import gc
import os
import shutil
import time
from contextlib import ExitStack
from datetime import timedelta
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

import bench.server
from app.auth.first_key import ensure_admin_key
from app.core.clock import now
from app.core.settings import Settings
from app.db.migrate import migrate
from app.db.sqlite import database_file
from app.operations.warm_up import warm_up
from app.site import open_site
from bench.data import GRAIN
from bench.postgres import Postgres
from bench.receiver import receiving
from bench.server import environment, send, serving
from tests import weights
from tests.commands import launch_forked, run_command
from tests.routes import app_for

SAMPLES = Path(__file__).parents[1] / "samples"
KEY = "an-admin-key-for-tests"
SERVICE_TESTS = {
    f"test_{name}"
    for name in (
        *("a_day", "access", "backup", "calibration", "embedders", "events", "import", "keys"),
        *(
            "faults",
            "desk",
            "search",
            "subjects",
            "site",
            "attendance",
            "import_jobs",
            "refusals",
            "relays",
            "schedules",
            "invitations",
            "learning",
            "narrowing",
            "upgrade",
            "persons",
            "recognition",
            "storage",
            "templates",
            "webhooks",
        ),
    )
}

os.environ.setdefault("OMP_NUM_THREADS", "1")  # PyTorch's threads would fight the other workers.
bench.server.launch = launch_forked
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the service tests on PostgreSQL")


def pytest_collection_modifyitems(config, items):
    if config.option.postgres:
        items[:] = [
            item
            for item in items
            if item.path.stem in SERVICE_TESTS and not item.get_closest_marker("sqlite")
        ]


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk every module that the tests import.


def need(present, reason):
    """Skip for want of a file. CI has every file, so there it is a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class Api(TestClient):
    """The application in this process, with real models and a real database."""

    def __init__(self, site):
        super().__init__(app_for(site), headers={"Authorization": f"Bearer {KEY}"})
        self.site = site

    def call(self, route, *images, **fields):
        return send(self, route, *images, **fields)

    def enrol(self, *images, name="Someone", **fields):
        answer = self.call("enrol", *images, name=name, **fields)
        assert answer.status_code == 201, answer.text
        return answer.json()["person"]

    def identify(self, *images, liveness="off", **fields):
        answer = self.call("identify", *images, liveness=liveness, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def match(self, image, **fields):
        answer = self.call("documents/match", image, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def shelve(self, code, country="Testland", **fields):
        answer = self.call("templates", code=code, country=country, **fields)
        assert answer.status_code == 201, answer.text
        return answer.json()

    def create(self, resource, **fields):
        answer = self.post(f"/v1/{resource}", json=fields)
        assert answer.status_code == 201, answer.text
        return answer.json()

    def key(self, role, **fields):
        """Another client of this application, with a new key."""
        return self.holding(self.create("keys", **{"name": role, "role": role} | fields))

    def invite(self, **fields):
        """A client that holds a new invitation."""
        return self.holding(self.create("invitations", **fields))

    def pairing(self, door=None):
        """A client that holds a new pairing code."""
        return self.holding(self.create(f"doors/{(door or self.key('door')).id}/pairings"))

    def holding(self, issued):
        client = copy.copy(self)
        client.headers = {"Authorization": f"Bearer {issued['secret']}"}
        client.id, client.secret = issued.get("id"), issued["secret"]
        client.issued = issued
        return client

    def change(self, person, **fields):
        return self.patch(f"/v1/persons/{person['id']}", json=fields)

    def events(self, **query):
        """Oldest first."""
        answer = self.get("/v1/events", params={"limit": 1000} | query)
        assert answer.status_code == 200, answer.text
        return answer.json()["items"][::-1]

    def names(self, **query):
        return [person["name"] for person in self.get("/v1/persons", params=query).json()["items"]]


def hence(**span):
    return (now() + timedelta(**span)).isoformat()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def refusal(answer):
    assert answer.headers["content-type"] == "application/problem+json", answer.text
    assert answer.json()["status"] == answer.status_code
    return answer.status_code, answer.json()["code"]


@pytest.fixture(autouse=True)
def _seeded_grain():
    """Afterwards too, since the next test's wider fixtures are made before this one."""
    GRAIN.bit_generator.state = seeded = np.random.default_rng(0).bit_generator.state
    yield
    GRAIN.bit_generator.state = seeded


@pytest.fixture(scope="session")
def models_dir():
    folder = weights.models_folder()
    missing = weights.absent(folder, "detector", "embedder")
    need(not missing, f"could not get {missing}")
    return folder


@pytest.fixture(scope="session")
def liveness_models(models_dir):
    missing = weights.absent(models_dir, "liveness", "pose")
    need(not missing, f"could not get {missing}")


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("DOORSIGHT_TEST_DATA")
    need(folder, "needs DOORSIGHT_TEST_DATA: the public data sets of docs/benchmarks.md")
    return Path(folder)


@pytest.fixture(scope="session")
def postgres():
    with ExitStack() as stack:
        server = []

        def get():
            need(Postgres.programs(), "needs PostgreSQL's server programs")
            server[:] = server or [stack.enter_context(Postgres.running())]
            return server[0]

        yield get


@pytest.fixture(scope="session")
def data_dir(tmp_path_factory):
    """All workers and all runs share its tuned graphs, which take a while to make."""
    (builds := Path(__file__).parents[1] / ".cache" / "builds").mkdir(parents=True, exist_ok=True)
    (folder := tmp_path_factory.mktemp("data")).joinpath("builds").symlink_to(builds)
    return folder


@pytest.fixture(scope="session")
def new_settings(models_dir, data_dir, tmp_path_factory, postgres, pytestconfig):
    """Each has a new database. It is a copy of an empty one, since migrating takes a while."""

    @cache
    def empty():
        migrate(url := postgres().create() if on_postgres else new_file())
        return url

    def new_file():
        return f"sqlite:///{tmp_path_factory.mktemp('db')}/doorsight.db"

    def new_database():
        if on_postgres:
            return postgres().create(template=empty())
        shutil.copy(database_file(empty()), database_file(url := new_file()))
        return url

    on_postgres = pytestconfig.option.postgres

    def make(**changes):
        if "database_url" not in changes:
            changes["database_url"] = new_database()
        usual = {"data_dir": data_dir, "models_dir": models_dir, "admin_key": KEY}
        return Settings(**usual | changes)

    return make


_loaded = {}


def open_api(stack, settings):
    site = stack.enter_context(open_site(settings))
    if not any(settings.models_folder.glob("*.toml")):  # Loading takes longer than most tests.
        same = str(
            settings.model_dump(
                include={"models_dir", "workers", "precision", "provider", "expression_enabled"}
            )
        )
        site.models = _loaded[same] = _loaded.get(same) or site.models
    warm_up(site)
    ensure_admin_key(site)
    return stack.enter_context(Api(site))


@pytest.fixture
def start(new_settings):
    with ExitStack() as stack:
        yield lambda **changes: open_api(stack, new_settings(**changes))


@pytest.fixture
def api(start):
    return start()


@pytest.fixture(scope="session")
def command():
    """Runs `doorsight` with the given settings, and returns the result."""

    def run(settings, *arguments):
        given = settings.model_dump(include={"data_dir", "models_dir", "database_url"})
        return run_command(list(map(str, arguments)), environment(**given))

    return run


@pytest.fixture(scope="session")
def desk(new_settings, command):
    """An application with the sample library, imported while it runs. Tests leave it unchanged."""
    with ExitStack() as stack:
        api = open_api(stack, new_settings())
        command(api.site.settings, "templates", "import", SAMPLES / "library").check_returncode()
        yield api


@pytest.fixture(scope="session")
def reader(new_settings):
    """One application for all the tests that store nothing."""
    with ExitStack() as stack:
        yield open_api(stack, new_settings())


@pytest.fixture
def receiver():
    with receiving() as running:
        yield running


@pytest.fixture
def place(new_settings):
    """The settings with which a real server finds a new site."""
    return new_settings().model_dump(include={"data_dir", "models_dir", "database_url"})


@pytest.fixture
def server(place):
    with serving(admin_key=KEY, **place) as running:
        yield running


@pytest.fixture
def browse():
    """Opens a page in Chromium, with a camera that plays the given video file."""
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    need(chromium, "needs Chromium on the PATH")

    def run(url, camera=None, **options):
        flags = [
            "--disable-background-networking",
            "--disable-gpu",
            "--use-fake-device-for-media-stream",
        ]
        if camera:
            flags += [
                "--use-fake-ui-for-media-stream",
                f"--use-file-for-fake-video-capture={camera}",
            ]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page(**options)
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        own = str(url).rpartition("/")[0], "data:", "blob:"
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(str(url))
        return page

    faults = []
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield run
    assert faults == []
