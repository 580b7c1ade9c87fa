"""What tells files apart. A broadcast's checksum is also its key in the frame cache."""

import hashlib
from pathlib import Path


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
