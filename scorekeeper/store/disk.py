"""Putting a finished file in its place, with the care that each system needs."""

import errno
import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

PAUSES = (0, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds before each try. Windows renames no open file, and a virus scanner opens each new one."""


def write_whole(destination: Path, contents: bytes) -> None:
    """Write a file that is whole or absent after a crash. `clear_unfinished` deletes a leftover draft."""
    draft = destination.with_name(f"scorekeeper-{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(contents)
        put_in_place(draft, destination)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, destination: Path) -> None:
    """Rename the draft, once it is wholly on the disk."""
    with draft.open("r+b") as file:
        _sync(file.fileno())
    for pause in PAUSES:
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(destination)
            return
    raise PermissionError(errno.EACCES, "It is read-only, or open in another program", str(destination))


def _sync(file: int) -> None:
    os.fsync(file)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves it in the drive's own cache. Some sticks and shares can do no better.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
