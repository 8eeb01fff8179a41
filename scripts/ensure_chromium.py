"""Make sure that the browser tests have a Chromium to drive."""

import os
import shutil
import subprocess
import sys

# The headless shell comes first: it runs the tests on little more than half the processor time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
SYSTEM_INSTALLS = {
    "apt-get": (
        "apt-get update -qq",
        "apt-get install -y -qq chromium-headless-shell",
        "apt-get install -y -qq chromium",
    ),
    "dnf": ("dnf install -y chromium",),
    "apk": ("apk add chromium",),
    "pacman": ("pacman -S --noconfirm chromium",),
}


def on_path() -> str | None:
    """Ubuntu's package can leave a launcher with no browser behind it, so ask for the version."""
    for found in filter(None, map(shutil.which, PROGRAMS)):
        if subprocess.run([found, "--version"], capture_output=True).returncode == 0:
            return found
    return None


def install_from_system() -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    manager = next(filter(shutil.which, SYSTEM_INSTALLS), "")
    for command in SYSTEM_INSTALLS.get(manager, ()):
        if not on_path():
            subprocess.run(command.split(), env=environment, check=False)


def main() -> int:
    if on_path():
        return 0
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        install_from_system()
        if on_path():
            return 0
    return subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    sys.exit(main())
