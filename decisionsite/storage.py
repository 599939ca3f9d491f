"""Where things are on disk: the templates, and the folder with the database and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def data_folder() -> Path:
    """Give the folder, made on first use so that only its owner can enter it."""
    folder = Path(os.environ.get("DECISIONSITE_DATA") or user_data_path("decisionsite", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Make an empty file that only its owner can read, unless it is there already."""
    # Closing any handle on a database drops this process's locks on it, so an existing file stays shut.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path


def stored_secret_key() -> str:
    path = data_folder() / "secret-key"
    if not path.exists():
        # A rename, so that a process starting at the same moment never reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()


def safety_copies() -> Path:
    """Give the folder for the backups that are made before an upgrade or a restore."""
    folder = data_folder() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
