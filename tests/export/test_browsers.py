"""Finding a browser to print with, and a folder that it can see."""

import os
from pathlib import Path

import pytest

from chalkup.export import pdf


@pytest.mark.posix
@pytest.mark.parametrize("name", ["microsoft-edge", "microsoft-edge-stable", "google-chrome"])
def test_each_browser_is_found_on_the_path(tmp_path, monkeypatch, name):
    (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHALKUP_BROWSER", raising=False)
    assert pdf.find_browser() == str(tmp_path / name)


@pytest.mark.posix
def test_a_snap_prints_from_a_folder_of_its_own(tmp_path, monkeypatch):
    browser = tmp_path / "chromium"
    script = 'for a; do case $a in --print-to-pdf=*) echo "%PDF-$a %%EOF" > "${a#*=}";; esac; done'
    browser.write_text(f"#!/bin/sh\n{script}")
    browser.chmod(0o755)
    monkeypatch.setattr(pdf, "SNAP", str(browser))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert os.fsencode(tmp_path / "snap/chromium/common") in pdf.print_to_pdf("", str(browser))
