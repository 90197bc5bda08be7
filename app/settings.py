"""Settings, read from `DOORSIGHT_*` environment variables."""

import os
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DOORSIGHT_", env_ignore_empty=True, hide_input_in_errors=True
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("doorsight"))
    models_dir: DirectoryPath | None = None
    database_url: str | None = None
    admin_key: SecretStr | None = None

    stranger_rate: float = Field(default=0.001, ge=1e-9, le=0.01)
    challenge_seconds: int = Field(default=30, ge=1, le=300)
    expression_enabled: bool = False
    keep_crops: bool = False

    precision: Literal["auto", "float"] = "auto"
    workers: int = Field(default_factory=lambda: min(usable_cores(), 8), ge=1)
    queue_size: int = Field(default=64, ge=0)

    @property
    def models_folder(self) -> Path:
        return self.models_dir or self.data_dir / "models"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.data_dir / 'doorsight.db'}"
