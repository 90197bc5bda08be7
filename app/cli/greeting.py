"""What `serve` tells a person at a terminal, once it is listening."""

import sys
from collections.abc import Iterator

from app.inference.files import MissingFile
from app.site import Site

LOST_WITHOUT = {
    "detector": "no face can be found",
    "embedder": "nobody can be enrolled or recognised",
    "liveness": "liveness cannot be checked",
    "pose": "there is no head-turn challenge",
}


def greeting(site: Site, host: str, port: int, key_is_new: bool) -> Iterator[str]:
    scheme, everywhere = "https" if site.settings.tls_cert else "http", host in ("0.0.0.0", "::")
    name = (
        "localhost" if everywhere or host == "127.0.0.1" else f"[{host}]" if ":" in host else host
    )
    others = ", and at this machine's other addresses" * everywhere
    yield f"Doorsight is running at {scheme}://{name}:{port}{others}. Ctrl-C stops it."
    if not key_is_new:
        yield f"Sign in with your key. If it is lost, run `{sys.argv[0]} keys recover`."
    if remark := site.clock.read().remark:
        yield remark
    if missing := [each for each in site.models.manifests if each.name in site.models.missing]:
        losses = dict.fromkeys(LOST_WITHOUT.get(each.task, f"no {each.task}") for each in missing)
        reasons = {each.source: site.models.missing[each.name] for each in missing}
        yield f"\nSome models are missing, so {'; '.join(losses)}."
        first = site.models.missing[missing[0].name]
        yield first.cause if isinstance(first, MissingFile) and missing[0].source else first.detail
        if wanted := [url for url, why in reasons.items() if url and isinstance(why, MissingFile)]:
            yield f"Save these files in {site.settings.models_folder}, and start again:"
            yield from (f"  {url}" for url in wanted)
