"""The acoustic model, fetched and converted once, and loaded once in a process."""

import json
import os
import shutil
from functools import cache
from pathlib import Path
from threading import Lock

import platformdirs
from filelock import FileLock

from recognizer.acoustic.encoder import Encoder
from recognizer.acoustic.networks import Networks
from recognizer.acoustic.vocabulary import Vocabulary
from retrieval.errors import AirdateError
from retrieval.progress import Progress, part, progress_bar, unwatched

MODEL_NAME = "nvidia/parakeet-tdt-0.6b-v3"
REVISION = "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"
GRAPH_VERSION = 1  # raise it whenever the conversion changes
MANIFEST = "sizes.json"


class ModelUnavailable(AirdateError):
    pass


class Model:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.vocabulary = Vocabulary(folder / "tokenizer.json")
        self.networks = Networks(folder)
        self._encoder: Encoder | None = None
        self._loading = Lock()

    @property
    def encoder(self) -> Encoder:
        """Loaded on first use: work from cached frames never needs it."""
        with self._loading:
            self._encoder = self._encoder or Encoder(self.folder)
            return self._encoder


def load_model(progress: Progress | None = None) -> Model:
    return _load(prepare_model(progress or unwatched))


def model_folder() -> Path:
    return platformdirs.user_cache_path("airdate") / f"parakeet-{REVISION[:8]}-v{GRAPH_VERSION}"


def prepare_model(progress: Progress = unwatched) -> Path:
    """Fetch and convert the model unless it is there and whole. Loads nothing."""
    folder = model_folder()
    if not is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not is_whole(folder):
                with progress_bar("Fetching and converting the speech model") as bar:
                    _build(folder, _both(bar, progress))
    return folder


def seal(folder: Path) -> None:
    """Lists the size that each file must have, once no power cut can leave it with other content."""
    sizes = {}
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())
        sizes[path.name] = path.stat().st_size
    (folder / MANIFEST).write_text(json.dumps(sizes))


def is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / MANIFEST).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (FileNotFoundError, ValueError):
        return False


_load = cache(Model)


def _both(bar: Progress, progress: Progress) -> Progress:
    def report(fraction: float) -> None:
        bar(fraction)
        progress(fraction)

    return report


def _build(folder: Path, progress: Progress) -> None:
    from recognizer.acoustic.conversion.convert import convert
    from recognizer.acoustic.fetching import TOKENIZER, WEIGHTS, fetch

    downloads = folder.with_name(f"download-{REVISION[:8]}")
    downloads.mkdir(exist_ok=True)
    tokenizer = fetch(TOKENIZER, downloads, unwatched)
    weights = fetch(WEIGHTS, downloads, part(progress, 0, 0.8))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    convert(weights, tokenizer, folder, part(progress, 0.8, 1))
    seal(folder)
    shutil.rmtree(downloads)
