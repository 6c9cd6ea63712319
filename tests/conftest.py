import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

from support import REPOSITORY, Site, write_files

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("CHALKUP_EXAMPLES", 150)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Marks for tests that cannot run everywhere: whether one can here, and what it needs.
SYSTEMS = {
    "posix": (os.name == "posix", "needs signals, symbolic links, file modes or a shell"),
    "linux": (sys.platform == "linux", "needs file names that differ only in case or normal form"),
}


def pytest_configure(config):
    for mark, (_, need) in SYSTEMS.items():
        config.addinivalue_line("markers", f"{mark}: {need}")
    # Neither the job that runs the tests nor this computer's git settings may show through.
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE"):
        os.environ.pop(name, None)
    os.environ.update(GIT_CONFIG_NOSYSTEM="1", GIT_CONFIG_GLOBAL=os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.update({f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.org"})


def pytest_runtest_setup(item):
    for mark, (can_run, need) in SYSTEMS.items():
        if item.get_closest_marker(mark) and not can_run:
            pytest.skip(f"this test {need}")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site")


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The shipped course, built once in a copy."""
    built = Site(tmp_path_factory.mktemp("course") / "site")
    shutil.copytree(REPOSITORY / "content", built.content, dirs_exist_ok=True)
    shutil.copy(REPOSITORY / "chalkup.toml", built.root)
    built.build("--strict")
    return built


@pytest.fixture(scope="session")
def chromium():
    if path := shutil.which("chromium") or shutil.which("chromium-browser"):
        return path
    return pytest.skip("browser tests need Chromium on PATH")


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def open_tab(browser):
    """Opens a page. The test fails if it raises a script error or asks anything of the outside."""
    contexts, problems = [], []

    def guard(route):
        problems.append(f"request to {route.request.url}")
        route.abort()

    def opened(target, init=None, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(15_000)
        context.route(lambda url: not url.startswith(("file:", "data:", "http://127.0.0.1")), guard)
        if init:
            context.add_init_script(init)
        tab = context.new_page()
        tab.on("pageerror", lambda error: problems.append(error))
        tab.goto(target if isinstance(target, str) else target.as_uri())
        return tab

    yield opened
    for context in contexts:
        context.close()
    assert not problems


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CHALKUP_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def install(tmp_path, monkeypatch):
    folder = tmp_path / "installed"
    paths = [str(folder), *filter(None, [os.environ.get("PYTHONPATH")])]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))

    def installed(code, name="extra", **modules):
        info = f"{name}-1.dist-info"
        write_files(
            folder,
            {
                f"{name}.py": code,
                f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
                f"{info}/entry_points.txt": f"[chalkup.plugins]\n{name} = {name}\n",
                **{f"{module}.py": text for module, text in modules.items()},
            },
        )

    return installed
