# SPDX-License-Identifier: GPL-2.0-or-later
"""Debian's packages: which are missing, and their source. Changes nothing outside the cache."""
import getpass
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from process import Failure, run

# The accepted lines are those of this release's versions.
RELEASE = "bookworm"


def missing(packages: Iterable[str]) -> list[str]:
    wanted = set(packages)
    if wanted and shutil.which("dpkg-query"):
        listing = run(["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"]).stdout
        wanted -= {line.split()[1] for line in listing.splitlines() if line.startswith("installed ")}
    return sorted(wanted)


def source_entries() -> str:
    """A deb-src line for each mirror from which apt takes the release's binaries."""
    targets = run(["apt-get", "indextargets", "--no-release-info", "--format",
                   "$(RELEASE) $(COMPONENT) $(REPO_URI)"]).stdout
    mirrors = {line.split()[2] for line in targets.splitlines() if line.startswith(f"{RELEASE} main ")}
    if not mirrors:
        raise Failure(f"apt has no mirror of {RELEASE} main: the survey needs Debian 12")
    return "".join(f"deb-src {mirror} {RELEASE} main\n" for mirror in sorted(mirrors))


class Sources:
    """An apt with lists of its own, so that it needs neither root nor deb-src lines in /etc."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.updated = False
        settings = {"Dir::Etc::SourceList": folder / "sources.list", "Dir::Etc::SourceParts": folder / "empty",
                    "Dir::State::Lists": folder / "lists", "Dir::Cache": folder / "cache",
                    "APT::Sandbox::User": getpass.getuser()}
        self.apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]

    def update(self) -> None:
        for name in ("empty", "lists/partial", "cache/archives/partial"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        (self.folder / "sources.list").write_text(source_entries())
        run([*self.apt, "update"])
        self.updated = True

    def unpack(self, package: str, target: Path) -> None:
        """Makes the folder `target`, with Debian's patches applied."""
        if not self.updated:
            self.update()
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            run([*self.apt, "source", "--download-only", "--only-source", package], folder=Path(name))
            run(["dpkg-source", "--no-copy", "--extract", next(Path(name).glob("*.dsc")), target])
