"""Downloads the publisher's files. Not with hf_hub_download, which starts again after an interruption."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import get_session, hf_hub_url, try_to_load_from_cache

from recognizer.acoustic.model import MODEL_NAME, REVISION, ModelUnavailable
from recognizer.checksums import checksum_of
from retrieval.progress import Progress

TIMEOUT_SECONDS = 300  # a mirror may fetch the whole file before it answers


@dataclass(frozen=True)
class PublishedFile:
    name: str
    size: int
    sha256: str


WEIGHTS = PublishedFile(
    "model.safetensors", 2_508_311_120, "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11"
)
TOKENIZER = PublishedFile(
    "tokenizer.json", 1_159_960, "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91"
)


def fetch(file: PublishedFile, folder: Path, progress: Progress) -> Path:
    """The file from the Hugging Face cache if it is there, or else downloaded into `folder`."""
    cached = try_to_load_from_cache(MODEL_NAME, file.name, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    return download(hf_hub_url(MODEL_NAME, file.name, revision=REVISION), file, folder, progress)


def download(url: str, file: PublishedFile, folder: Path, progress: Progress) -> Path:
    """Goes on from what `folder` holds, and reconnects for as long as each connection brings more."""
    path = folder / file.name
    path.touch()
    while (size := path.stat().st_size) < file.size:
        cause = _receive(url, path, file.size, progress)
        if path.stat().st_size <= size:
            raise ModelUnavailable(
                f"The speech model could not be downloaded: {cause}. "
                "The next try resumes where this one stopped."
            )
    if checksum_of(path) != file.sha256:
        path.unlink()
        raise ModelUnavailable(f"The speech model's {file.name} arrived damaged. Try again.")
    return path


def _receive(url: str, path: Path, size: int, progress: Progress) -> str:
    """Adds what one connection brings, and returns why it brought no more."""
    with path.open("r+b") as target:
        try:
            for offset, chunk in _chunks(url, path.stat().st_size):
                target.seek(offset)
                target.write(chunk)
                progress(min(target.tell() / size, 1))
                if target.tell() > size:
                    break
        except ConnectionError as error:
            return str(error)
    return "the server sent only a part"


def _chunks(url: str, offset: int) -> Iterator[tuple[int, bytes]]:
    headers = {"Range": f"bytes={offset}-"} if offset else {}
    try:
        with get_session().stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            offset = offset if response.status_code == 206 else 0
            for chunk in response.iter_bytes():
                yield offset, chunk
                offset += len(chunk)
    except Exception as error:  # the hub's HTTP library, and so its errors, differ between releases
        raise ConnectionError(str(error).partition("\n")[0].rstrip(".") or type(error).__name__) from error
