"""Configuration: the TOML file named by INDEXER_CONFIG, and the two other variables."""

import ipaddress
import os
import re
from collections.abc import Iterable
from datetime import time
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from indexer.errors import IndexerError
from indexer.structures.recipe import Tuning
from indexer.structures.users import Permission, Role
from indexer.utils.paths import expand_home
from indexer.utils.tomlfile import AnyCase, OneOrMore, Section, read_toml


def beside_the_file(path: Path, info: ValidationInfo) -> Path:
    """Returns the path with ~ expanded. A relative path starts at the configuration file's folder."""
    if "\0" in str(path):
        raise ValueError("a path cannot have a null character")
    return Path(info.context or "") / expand_home(path)


def not_empty(value: object) -> object:
    """Refuses an empty path, which would mean the configuration file's folder."""
    if isinstance(value, str) and not value.strip():
        raise ValueError("the path is empty")
    return value


def model_name_or_folder(model: str, info: ValidationInfo) -> str:
    """Returns a model's name unchanged, and a model's folder as an absolute path."""
    return str(beside_the_file(Path(model), info)) if "/" in model else model


def time_of_day(value: object) -> object:
    """Completes a time of day: 6, "6" and "6:00" all mean six in the morning."""
    if isinstance(value, int | str):
        hour, _, minute = str(value).strip().partition(":")
        return f"{hour:0>2}:{minute or '00'}"
    return value


def any_case_pattern(value: object) -> object:
    """Makes a regular expression ignore case."""
    return f"(?i){value}" if isinstance(value, str) else value


def moved(path: bytes, folders: Iterable[tuple[Path, Path]]) -> bytes:
    """Returns the path with its start replaced, by the first pair of an old and a new folder that applies."""
    for old, new in folders:
        prefix = bytes(old).rstrip(b"/") + b"/"
        if (path + b"/").startswith(prefix):
            return os.path.join(bytes(new), path[len(prefix) :]).rstrip(b"/")
    return path


def ip_address(text: str) -> str:
    return "127.0.0.1" if text.strip().lower() == "localhost" else str(ipaddress.ip_address(text.strip()))


def proxy_network(text: str) -> str:
    network = ipaddress.ip_network(text.strip() if "/" in text else ip_address(text), strict=False)
    if not network.prefixlen:
        raise ValueError("name the proxy itself, and not every address")
    return str(network)


def protected_url(text: str) -> str:
    """Returns a URL with a slash at its end. It must use TLS, unless it stays on this machine."""
    url = urlsplit(text.strip())
    is_local = url.scheme == "http" and url.hostname in ("localhost", "127.0.0.1", "::1")
    if not (url.hostname and (url.scheme == "https" or is_local)):
        raise ValueError("it must start with https://")
    return url.geturl().rstrip("/") + "/"


Names = Annotated[tuple[str, ...], OneOrMore]
Url = Annotated[str, AfterValidator(protected_url)]
Folder = Annotated[Path, BeforeValidator(not_empty), AfterValidator(beside_the_file)]
TimeOfDay = Annotated[time, BeforeValidator(time_of_day)]


class ArchiveSettings(Section):
    roots: Annotated[tuple[Folder, ...], OneOrMore] = ()
    exclude: Annotated[tuple[str, ...], OneOrMore] = ()
    settle_seconds: float = Field(60, ge=0, le=3600)
    mounts: dict[Path, Folder] = Field(default_factory=dict)  # from a folder as the index knows it to its place here

    def here(self, path: bytes) -> bytes:
        """Converts a path as the index knows it to the path on this machine."""
        return moved(path, self.mounts.items())

    def in_index(self, path: bytes) -> bytes:
        """Converts a path on this machine to the path as the index knows it."""
        return moved(path, ((here.resolve(), known) for known, here in self.mounts.items()))

    def roots_in_index(self) -> list[str]:
        """Returns the roots as the index's paths start: with links resolved and `mounts` applied."""
        return [os.fsdecode(self.in_index(os.path.realpath(bytes(root)))) for root in self.roots]


class OperationSettings(Section):
    group_by: Annotated[Literal["file", "folder"] | None, AnyCase] = None
    pattern: Annotated[re.Pattern[str] | None, BeforeValidator(any_case_pattern)] = None
    case_list: Folder | None = None
    list_folders: dict[str, Folder] = Field(default_factory=dict)  # from a folder in the case list to its place here
    file_column: str = "file"
    operation_column: str = ""  # no default, since a column called "operation" often holds the procedure
    date_column: str = "date"
    procedure_column: str = "procedure"
    surgeon_column: str = ""
    surgeon_aliases: dict[str, str] = Field(default_factory=dict)  # from another name of a surgeon to the usual one
    withhold_column: str = ""
    keep_columns: Annotated[tuple[str, ...], OneOrMore] = ()
    date_order: Annotated[Literal["dmy", "mdy", "ymd"] | None, AnyCase] = None

    @property
    def is_configured(self) -> bool:
        """Whether any rule for grouping is set. Without one, a command must not take operations apart."""
        return bool(self.group_by or self.pattern or self.case_list)


class RecipeSettings(Tuning):
    model: Annotated[str, AfterValidator(model_name_or_folder)] | None = None
    segmenter: Annotated[str, AfterValidator(model_name_or_folder)] | None = None  # "" takes it away again
    encoder: Annotated[str, AfterValidator(model_name_or_folder)] | None = None  # and so does "" here


class RuntimeSettings(Section):
    device: Annotated[Literal["auto", "cpu", "cuda"], AnyCase] = "auto"
    decoder: Annotated[Literal["pyav", "decord"], AnyCase] = "pyav"
    cores: int = Field(default_factory=lambda: len(os.sched_getaffinity(0)), ge=1, le=1024)
    stall_seconds: float = Field(120, gt=0, le=86400)


class StorageSettings(Section):
    min_free_gb: float = Field(1, ge=0)
    max_database_gb: float | None = Field(None, gt=0)


class NightlySettings(Section):
    schedule: str = "0 1 * * *"
    recent_days: int = Field(14, ge=0, le=36500)
    backlog_until: TimeOfDay = time(6)


class AirflowSettings(Section):
    port: int = Field(8080, ge=1, le=65535)
    workers: int = Field(1, ge=1, le=256)


class PlaybackSettings(Section):
    max_players: int = Field(default_factory=lambda: max(3 * len(os.sched_getaffinity(0)) // 2, 3), ge=1, le=2048)
    stall_seconds: float = Field(30, gt=0, le=86400)


class PrometheusSettings(Section):
    port: int | None = Field(None, ge=1, le=65535)
    host: str = "127.0.0.1"


class ServerSettings(Section):
    host: Annotated[str, AfterValidator(ip_address)] = "127.0.0.1"
    port: int = Field(8642, ge=0, le=65535)
    url: Url | None = None
    tls_certificate: Folder | None = None
    tls_key: Folder | None = None
    proxies: Annotated[tuple[Annotated[str, AfterValidator(proxy_network)], ...], OneOrMore] = ()
    login_hours: float = Field(12, gt=0, le=8760)
    idle_minutes: float = Field(60, ge=2, le=525600)

    @property
    def uses_tls(self) -> bool:
        return bool(self.tls_certificate or self.proxies)

    @model_validator(mode="after")
    def _key_has_certificate(self) -> Self:
        if self.tls_key and not self.tls_certificate:
            raise ValueError("tls_key needs a tls_certificate")
        return self


class SingleSignOnSettings(Section):
    issuer: Url | None = None
    client_id: str = ""
    client_secret_file: Folder | None = None
    scopes: Names = ("profile", "groups")
    name_claim: str = "preferred_username"
    groups_claim: str = "groups"
    viewer_groups: Names = ()
    reviewer_groups: Names = ()
    admin_groups: Names = ()
    paths_groups: Names = ()
    surgeons_groups: Names = ()

    def groups_of(self, role_or_grant: Role | Permission) -> tuple[str, ...]:
        return getattr(self, f"{role_or_grant}_groups")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.model_fields_set and not (self.issuer and self.client_id and any(map(self.groups_of, Role))):
            raise ValueError("it needs issuer, client_id, and one of viewer_groups, reviewer_groups and admin_groups")
        return self


class AuditSettings(Section):
    """The lower confidence limits from which the model is validated for an instrument."""

    min_precision: float = Field(0.8, gt=0, lt=1)
    min_recall: float = Field(0.8, gt=0, lt=1)


class RatingSettings(Section):
    forms: Annotated[tuple[Folder, ...], OneOrMore] = ()


class Settings(Section):
    archive: ArchiveSettings = Field(default_factory=ArchiveSettings)
    operations: OperationSettings = Field(default_factory=OperationSettings)
    recipe: RecipeSettings = Field(default_factory=RecipeSettings)
    runtime: RuntimeSettings = Field(default_factory=RuntimeSettings)
    storage: StorageSettings = Field(default_factory=StorageSettings)
    audit: AuditSettings = Field(default_factory=AuditSettings)
    ratings: RatingSettings = Field(default_factory=RatingSettings)
    nightly: NightlySettings = Field(default_factory=NightlySettings)
    airflow: AirflowSettings = Field(default_factory=AirflowSettings)
    server: ServerSettings = Field(default_factory=ServerSettings)
    single_sign_on: SingleSignOnSettings = Field(default_factory=SingleSignOnSettings)
    playback: PlaybackSettings = Field(default_factory=PlaybackSettings)
    prometheus: PrometheusSettings = Field(default_factory=PrometheusSettings)


def path_from_environment(variable: str, default: str = "") -> Path | None:
    """Returns the path in an environment variable, with ~ expanded, or None if it and the default are empty."""
    text = os.environ.get(variable) or default
    try:
        return expand_home(Path(text)).absolute() if text else None
    except ValueError as error:
        raise IndexerError(f"{variable}: {error}.") from None


def config_path() -> Path | None:
    return path_from_environment("INDEXER_CONFIG")


def load_settings() -> Settings:
    """Returns the configured settings, or the defaults if INDEXER_CONFIG is not set."""
    path = config_path()
    return read_toml(path, Settings) if path else Settings()


def home_folder() -> Path:
    """Returns the folder for all state: the private database, models and Airflow."""
    home = path_from_environment("INDEXER_HOME", default="~/.local/share/indexer")
    assert home
    return Path(os.path.realpath(home))


def database_url() -> str | None:
    """Returns the URL of the user's own server, or None if the private one is used."""
    return os.environ.get("INDEXER_DATABASE_URL") or None
