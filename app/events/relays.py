"""The kinds of relay. Each is an HTTP request, an MQTT message, or a preset for one of the two."""

import json
import re
from typing import Annotated, Any, ClassVar, Literal, Self
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ConfigDict, Field, HttpUrl, TypeAdapter, model_validator

from app.core.text import Text

Secret = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00-\x1f\x7f]*$")]
Token = Annotated[str, Field(max_length=4000, pattern=r"^[!-~]+$")]
HeaderValue = Annotated[str, Field(max_length=4000, pattern=r"^[!-~]([ -~]*[!-~])?$")]
Seconds = Annotated[int, Field(ge=1, le=60, description="For how long the door is unlocked.")]
Address = Annotated[HttpUrl, Field(examples=["http://192.168.1.50"])]

_HEADER_NAME = re.compile(r"(?!(content-length|transfer-encoding|connection)$)[\w-]+", re.A | re.I)


class _Relay(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    SHOWN: ClassVar[frozenset[str]]  # the fields that cannot hold a secret

    def shown(self) -> dict[str, Any]:
        """Return the settings that may be shown again. Of a URL, that is only its origin."""
        fields = self.model_dump(include=set(self.SHOWN))
        if url := getattr(self, "url", None):
            fields["url"] = f"{url.scheme}://{url.host}:{url.port}"
        return fields


class HttpRelay(_Relay):
    """Any HTTP request. A 2xx answer means that the relay has switched."""

    SHOWN = frozenset({"method", "auth", "username"})

    kind: Literal["http"]
    url: HttpUrl
    method: Literal["GET", "POST", "PUT", "PATCH"] = "POST"
    headers: dict[str, HeaderValue] = Field(default={}, max_length=20)
    body: str = Field(default="", max_length=10_000)
    auth: Literal["none", "basic", "digest", "bearer"] = "none"
    username: Secret = ""
    password: Secret = Field(default="", description="For `bearer`, the token.")
    failure_text: Text | None = Field(default=None, description="An answer with it is a refusal.")

    @model_validator(mode="after")
    def _can_be_sent(self) -> Self:
        if not all(map(_HEADER_NAME.fullmatch, self.headers)):
            raise ValueError("a header's name is not allowed")
        if (self.auth == "none") != (not self.password):
            raise ValueError("`auth` and `password` go together")
        if self.auth == "bearer" and not re.fullmatch("[!-~]+", self.password):
            raise ValueError("a token has no spaces, and only ASCII characters")
        return self

    def action(self) -> HttpRelay:
        return self


class MqttRelay(_Relay):
    """A message through the broker of `DOORSIGHT_MQTT_URL`."""

    SHOWN = frozenset({"topic"})

    kind: Literal["mqtt"]
    topic: str = Field(
        max_length=500, pattern=r"^[^$+#\x00-\x1f\x7f-\x9f][^+#\x00-\x1f\x7f-\x9f]*$"
    )
    payload: str = Field(max_length=10_000, examples=["ON"])

    def action(self) -> MqttRelay:
        return self


class ShellyRelay(_Relay):
    """A Shelly of the second generation or later, such as a Plus or a Pro."""

    SHOWN = frozenset({"channel", "seconds"})

    kind: Literal["shelly"]
    url: Address
    channel: int = Field(default=0, ge=0, le=255)
    seconds: Seconds = 3
    password: Secret = ""

    def action(self) -> HttpRelay:
        path = f"rpc/Switch.Set?id={self.channel}&on=true&toggle_after={self.seconds}"
        return _request("GET", self.url, path, "digest", "admin", self.password)


class EsphomeRelay(_Relay):
    """A button of an ESPHome device that has `web_server`."""

    SHOWN = frozenset({"button", "username"})

    kind: Literal["esphome"]
    url: Address
    button: Text = Field(description="Its name.", examples=["Open door"])
    username: Secret = ""
    password: Secret = ""

    def action(self) -> HttpRelay:
        path = f"button/{quote(self.button, safe='')}/press"
        return _request("POST", self.url, path, "basic", self.username, self.password)


class TasmotaRelay(_Relay):
    SHOWN = frozenset({"channel", "seconds"})

    kind: Literal["tasmota"]
    url: Address
    channel: int = Field(default=1, ge=1, le=32)
    seconds: Seconds = 3
    password: Secret = ""

    def action(self) -> HttpRelay:
        # PulseTime counts tenths of a second up to 111, and above that seconds plus 100.
        pulse = 10 * self.seconds if self.seconds <= 11 else 100 + self.seconds
        query = {"cmnd": f"Backlog PulseTime{self.channel} {pulse};Power{self.channel} ON"}
        query |= {"user": "admin", "password": self.password} if self.password else {}
        request = _request("GET", self.url, f"cm?{urlencode(query, quote_via=quote)}")
        # It wants its own address as the referrer, and some versions refuse with status 200.
        extra = {"headers": {"Referer": str(self.url)}, "failure_text": '"WARNING"'}
        return request.model_copy(update=extra)


class HomeAssistantRelay(_Relay):
    """Presses a button, runs a script, or unlatches a lock."""

    SHOWN = frozenset({"entity_id"})

    kind: Literal["home_assistant"]
    url: HttpUrl = Field(examples=["http://homeassistant.local:8123"])
    token: Token = Field(description="A long-lived access token.")
    entity_id: str = Field(
        max_length=255, pattern=r"^(button|input_button|script|lock)\.[a-z0-9_]+$"
    )

    def action(self) -> HttpRelay:
        domain = self.entity_id.partition(".")[0]
        path = (
            f"api/services/{domain}/{ {'script': 'turn_on', 'lock': 'open'}.get(domain, 'press') }"
        )
        request = _request("POST", self.url, path, "bearer", password=self.token)
        body, headers = (
            json.dumps({"entity_id": self.entity_id}),
            {"Content-Type": "application/json"},
        )
        return request.model_copy(update={"body": body, "headers": headers})


Relay = Annotated[
    HttpRelay | MqttRelay | ShellyRelay | EsphomeRelay | TasmotaRelay | HomeAssistantRelay,
    Field(discriminator="kind"),
]
RELAY: TypeAdapter[Relay] = TypeAdapter(Relay)


def _request(
    method: str,
    base: HttpUrl,
    path: str,
    auth: str = "none",
    username: str = "",
    password: str = "",
) -> HttpRelay:
    url = f"{re.split('[?#]', str(base))[0].rstrip('/')}/{path}"
    login = {"auth": auth, "username": username, "password": password} if password else {}
    return HttpRelay.model_validate({"kind": "http", "method": method, "url": url} | login)
