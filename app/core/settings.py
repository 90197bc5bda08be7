"""Settings, read from `DOORSIGHT_*` environment variables."""

import math
import os
import re
import ssl
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AnyUrl,
    BeforeValidator,
    DirectoryPath,
    Field,
    FilePath,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError
from tzlocal import get_localzone

CONSENT_TEXT = (
    "I agree that this site stores my name and a numeric description of my face, which is"
    " biometric data, and uses them to recognise me at its doors. I can ask the site to erase them"
    " at any time."
)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *cpu_quotas()])


def cpu_quotas(root: Path = Path("/")) -> Iterator[int]:
    """Yield the CPU quotas of this process's control group and those above it, in whole cores."""
    groups = root / "sys/fs/cgroup"
    with suppress(OSError):
        own = Path((root / "proc/self/cgroup").read_text().rpartition("::/")[2].strip())
        for folder in own, *own.parents:
            with suppress(OSError, ValueError):  # With no quota, it says "max".
                quota, period = map(int, (groups / folder / "cpu.max").read_text().split())
                yield math.ceil(quota / period)
    with suppress(OSError):  # the first version of control groups
        if (quota := int((groups / "cpu/cpu.cfs_quota_us").read_text())) > 0:
            yield math.ceil(quota / int((groups / "cpu/cpu.cfs_period_us").read_text()))


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def _listed(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [each.rstrip("/").lower() for each in value.replace(",", " ").split()]


def _database_url(url: str) -> str:
    if not re.fullmatch(r"sqlite:///(?!:memory:).+|postgres(ql)?(\+psycopg)?://[^/]*/.+", url):
        raise ValueError("it must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME")
    try:
        make_url(url)
    except ArgumentError, ValueError:
        raise ValueError("it is not a URL; write any @ or / in a password as %40 or %2F") from None
    return url


DatabaseUrl = Annotated[str, AfterValidator(_database_url)]
Topic = Annotated[str, Field(pattern=r"^[\w-]+(/[\w-]+)*$")]
Origin = Annotated[str, Field(pattern=r"^(\*|[a-z][a-z0-9+.-]*://[^/*]+)$")]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DOORSIGHT_", env_ignore_empty=True, hide_input_in_errors=True
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("doorsight"))
    models_dir: DirectoryPath | None = None
    database_url: DatabaseUrl | None = None
    admin_key: SecretStr | None = None
    time_zone: ZoneInfo = Field(default_factory=get_localzone)

    stranger_rate: float = Field(default=0.001, ge=1e-9, le=0.01)
    challenge_seconds: int = Field(default=30, ge=1, le=300)
    expression_enabled: bool = False
    learn_faces: bool = True
    keep_crops: bool = False
    log_days: int = Field(default=90, ge=1, le=36500)
    grant_seconds: float = Field(default=5, gt=0, le=60)
    snapshot_days: int = Field(default=0, ge=0, le=30)
    mqtt_url: (
        Annotated[AnyUrl, UrlConstraints(allowed_schemes=["mqtt", "mqtts"], host_required=True)]
        | None
    ) = None
    mqtt_prefix: Topic = "doorsight"
    mqtt_discovery_prefix: Topic = "homeassistant"
    consent_text: str = Field(default=CONSENT_TEXT, max_length=4000)

    public_url: HttpUrl | None = None
    tls_cert: FilePath | None = None
    tls_key: FilePath | None = Field(default=None, validate_default=True)
    cors_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_listed)] = []
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)] = "info"

    precision: Literal["auto", "float"] = "auto"
    provider: str | None = None
    provider_options: dict[str, Annotated[str, Field(coerce_numbers_to_str=True)]] = {}
    workers: int = Field(default_factory=lambda: min(usable_cores(), 8), ge=1)
    queue_size: int = Field(default=64, ge=0)

    @field_validator("tls_key")
    @classmethod
    def _fits_the_certificate(cls, key: Path | None, given: ValidationInfo) -> Path | None:
        certificate = given.data.get("tls_cert")
        if bool(key) != bool(certificate):
            raise ValueError("it and DOORSIGHT_TLS_CERT must be set together")
        if certificate:
            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, "")
            except OSError as error:
                raise ValueError(
                    f"it must be the certificate's key, as plain PEM ({error})"
                ) from None
        return key

    @property
    def models_folder(self) -> Path:
        return self.models_dir or self.data_dir / "models"

    @property
    def database(self) -> str:
        if self.database_url:
            return self.database_url
        file = self.data_dir / "doorsight.db"
        # Schema 0005 was written where the path leads if it is taken for a URL.
        earlier = Path(str(make_url(f"sqlite:///{file}").database))
        return sqlite_url(earlier if earlier.is_file() and not file.exists() else file)
