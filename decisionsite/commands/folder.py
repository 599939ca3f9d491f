"""The folder of ``--out``. Only what an earlier run wrote there, and nobody has changed, is replaced."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from decisionsite.core.errors import InputError
from decisionsite.core.wording import listed

LEDGER = ".written.json"
_Ledger = TypeAdapter(dict[str, dict[str, str]])
"""For each method, the checksum of each file as it last wrote it."""


def write_folder(folder: Path, method_key: str, files: Mapping[str, bytes], inputs: Sequence[Path]) -> None:
    """Write the files and remove the method's stale ones, or else change nothing and raise ``InputError``."""
    folder.mkdir(parents=True, exist_ok=True)
    ledger = _read_ledger(folder)

    def is_disposable(path: Path) -> bool:
        written = {checksums.get(path.name) for checksums in ledger.values()}
        is_input = any(given.exists() and path.samefile(given) for given in inputs)
        return not is_input and _checksum(path.read_bytes()) in written

    present = [folder / name for name in files if (folder / name).exists()]
    hers = [p.name for p in present if not is_disposable(p) and p.read_bytes() != files[p.name]]
    if hers:
        raise InputError(
            f"Nothing was written, since the results would replace {listed(hers)} in “{folder}”. "
            "Inputs, and files that you made or changed, are never replaced. Give --out another folder."
        )
    for path in list(folder.iterdir()):
        if path.name in ledger.get(method_key, {}) and path.name not in files and is_disposable(path):
            path.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)
        # Noted one by one, so that a file that is open in Excel does not disown those before it.
        ledger.setdefault(method_key, {})[name] = _checksum(content)
        (folder / LEDGER).write_bytes(_Ledger.dump_json(ledger))


def _read_ledger(folder: Path) -> dict[str, dict[str, str]]:
    try:
        return _Ledger.validate_json((folder / LEDGER).read_bytes())
    except (FileNotFoundError, ValidationError):
        return {}


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
