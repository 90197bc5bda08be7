"""Find or download a model's published file, and check that it is the right one."""

import re
import shutil
import tempfile
from pathlib import Path

import pooch

from app.core.errors import Unavailable
from app.inference.manifest import Manifest

_ON_THE_HUB = re.compile(r"https://huggingface\.co/([^/]+/[^/]+)/resolve/([^/]+)/(.+)")


class MissingFile(Unavailable):
    def __init__(self, manifest: Manifest, what_happened: str) -> None:
        self.cause = f"The {manifest.task} model {manifest.file} {what_happened}."
        remedy = (
            f"Get it from {manifest.source} or run `doorsight models fetch DIR` on a connected"
            " machine, then restart with DOORSIGHT_MODELS_DIR set to the folder that holds it."
            if manifest.source
            else "Put the file that its manifest describes beside the manifest, then restart."
        )
        super().__init__("model_unavailable", f"{self.cause} {remedy}")


def fetch(manifest: Manifest, folder: Path) -> Path:
    """Download into `folder`, unless the right file is there already. Each address is tried."""
    import httpx2  # It is slow to import, and only names the hub client's errors.

    pooch.get_logger().setLevel("WARNING")
    for url in filter(None, (manifest.source, manifest.mirror)):
        downloader = _from_hub if _ON_THE_HUB.fullmatch(url) else None
        try:
            digest = f"sha256:{manifest.sha256}"
            pooch.retrieve(url, digest, manifest.file, folder, None, downloader, progressbar=True)
        except (OSError, httpx2.HTTPError) as error:
            fault = f"could not be downloaded ({type(error).__name__})"
        except ValueError:
            fault = "was downloaded, but has the wrong SHA-256"
        else:
            return folder / manifest.file
    raise MissingFile(manifest, fault)


def find(manifest: Manifest, folder: Path) -> Path:
    """Look in a folder that is never written to."""
    path = folder / manifest.file
    try:
        digest = pooch.file_hash(path)
    except OSError as error:
        raise MissingFile(manifest, f"is not readable in {folder} ({error.strerror})") from error
    if digest != manifest.sha256:
        raise MissingFile(manifest, f"in {folder} has the wrong SHA-256")
    return path


def _from_hub(url: str, target: str, _: object) -> None:
    """By the hub's own client, which knows `HF_ENDPOINT`, proxies and tokens."""
    import huggingface_hub as hub  # It is slow to import, and most starts download nothing.

    repository, revision, name = _ON_THE_HUB.findall(url)[0]
    # This fails at once where there is no network. The download would go on trying for 23 s.
    hub.get_hf_file_metadata(hub.hf_hub_url(repository, name, revision=revision), timeout=10)
    with tempfile.TemporaryDirectory(dir=Path(target).parent) as folder:
        shutil.move(
            hub.hf_hub_download(repository, name, revision=revision, local_dir=folder), target
        )
