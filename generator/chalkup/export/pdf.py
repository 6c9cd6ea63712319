"""Printing through an installed Chromium, Chrome or Edge."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from chalkup.source.faults import Refusal

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "msedge",
    "microsoft-edge",
    "microsoft-edge-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-pdf-header-footer --window-size=700,1000
    --disable-extensions --disable-default-apps --disable-component-extensions-with-background-pages
""".split()
# What a browser would start, though nothing printed needs it. It ignores a name that it lacks.
UNUSED = """
    Translate OptimizationHints MediaRouter SpareRendererForSitePerProcess
    InitialWebUI PreloadTopChromeWebUI WebUIOmniboxPopup WebUIOmniboxAimPopup
""".split()
SNAP = "/snap/bin/chromium"
PATIENCE = 1800  # seconds


def find_browser() -> str:
    chosen = os.environ.get("CHALKUP_BROWSER")
    if browser := next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None):
        return browser
    hint = "install one or set CHALKUP_BROWSER to its path; or export html and print that"
    raise Refusal("a PDF needs Chromium or Chrome, and neither was found", hint)


def _seen_by(browser: str) -> Path | None:
    """A folder for Ubuntu's Chromium, which as a snap has a /tmp of its own."""
    if not (Path(browser).name.startswith("chromium") and os.path.exists(SNAP)):
        return None
    (folder := Path.home() / "snap/chromium/common").mkdir(parents=True, exist_ok=True)
    return folder


def print_to_pdf(html: str, browser: str, is_tagged: bool = True) -> bytes:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses root
    within = _seen_by(browser)
    with tempfile.TemporaryDirectory("", "chalkup-", within, ignore_cleanup_errors=True) as scratch:
        page, pdf = Path(scratch, "course.html"), Path(scratch, "course.pdf")
        page.write_text(html, encoding="utf-8")
        command = [
            browser,
            *FLAGS,
            f"--disable-features={','.join(UNUSED)}",
            *["--no-sandbox"] * is_root,
            *["--disable-pdf-tagging"] * (not is_tagged),
            f"--user-data-dir={scratch}/profile",
        ]
        command += [f"--print-to-pdf={pdf}", page.as_uri()]
        try:
            done = subprocess.run(command, capture_output=True, errors="replace", timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            raise Refusal(
                "the browser did not finish printing", "export one --page at a time"
            ) from None
        data = pdf.read_bytes() if pdf.exists() else b""
        if done.returncode or not (data.startswith(b"%PDF-") and data.rstrip().endswith(b"%%EOF")):
            message = f"{browser} wrote no whole PDF, and ended with status {done.returncode}"
            raise Refusal(message, done.stderr.strip().rpartition("\n")[2])
        return data
