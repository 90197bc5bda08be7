"""Make one attempt at a delivery: to a webhook, to a relay, or to the MQTT broker.

A webhook's receiver can tell a repeat by its id, so every failure is retried. A relay cannot, so
it is retried only if the attempt provably never reached it.
"""

import asyncio
import json
import math
import ssl
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache

import httpx2
from standardwebhooks import Webhook

from app.core.clock import now
from app.events import outbox
from app.events.broker import Broker
from app.events.outbox import DeliveryResult, OutgoingEvent
from app.events.relays import RELAY, HttpRelay, MqttRelay

PRIVATE = {"similarity", "candidate", "snapshot", "relay"}  # fields that stay in the log
CONNECT_TIMEOUT = 1  # seconds; a relay on Wi-Fi may need a second try


class Sender:
    def __init__(self, broker: Broker | None) -> None:
        self._broker = broker
        # A relay may have dropped an idle connection, and a grant sent into that could not be
        # retried. So each grant gets a new one.
        self._webhooks, self._relays = _client(keep=20), _client(keep=0)

    async def close(self) -> None:
        await self._webhooks.aclose()
        await self._relays.aclose()

    async def send(self, outgoing: OutgoingEvent) -> DeliveryResult:
        left = (outgoing.expires_at - now()).total_seconds() if outgoing.perishable else math.inf
        try:
            async with asyncio.timeout(min(left, outbox.PATIENCE)):
                return await self._attempt(outgoing)
        except Exception as error:  # Whatever a receiver does, the other deliveries must go on.
            unsent = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
            return DeliveryResult(outgoing, type(error).__name__, unsent=unsent)

    async def _attempt(self, outgoing: OutgoingEvent) -> DeliveryResult:
        if outgoing.kind == "webhook":
            return await self._post(outgoing)
        action = RELAY.validate_python(outgoing.relay).action() if outgoing.relay else None
        if isinstance(action, HttpRelay):
            return await self._request(outgoing, action)
        return await self._publish(outgoing, action)

    async def _post(self, outgoing: OutgoingEvent) -> DeliveryResult:
        event, moment = outgoing.event.model_dump(mode="json", exclude=PRIVATE), now()
        times = {"timestamp": event["time"], "expires_at": outgoing.expires_at.isoformat()}
        body = json.dumps({"type": event["type"], **times, "data": event})
        headers = {
            "content-type": "application/json",
            "webhook-id": event["id"],
            "webhook-timestamp": str(int(moment.timestamp())),
            "webhook-signature": Webhook(outgoing.secret).sign(event["id"], moment, body),
        }
        async with self._webhooks.stream(
            "POST", outgoing.url, content=body, headers=headers
        ) as answer:
            return DeliveryResult(
                outgoing, _fault(answer), answer.status_code, _retry_after(answer)
            )

    async def _request(self, outgoing: OutgoingEvent, relay: HttpRelay) -> DeliveryResult:
        headers = dict(relay.headers)
        if relay.auth == "bearer":
            headers["Authorization"] = f"Bearer {relay.password}"
        scheme = {"basic": httpx2.BasicAuth, "digest": httpx2.DigestAuth}.get(relay.auth)
        async with self._relays.stream(
            relay.method,
            str(relay.url),
            content=relay.body,
            headers=headers,
            auth=scheme(relay.username, relay.password) if scheme else None,
            timeout=httpx2.Timeout(None, connect=CONNECT_TIMEOUT),
        ) as answer:
            fault = _fault(answer)
            if relay.failure_text and not fault:
                start = await anext(answer.aiter_text(4096), "")
                fault = "Refused in its answer" if relay.failure_text in start else None
            return DeliveryResult(outgoing, fault, answer.status_code)

    async def _publish(self, outgoing: OutgoingEvent, relay: MqttRelay | None) -> DeliveryResult:
        if not (self._broker and await self._broker.is_answering()):
            return DeliveryResult(outgoing, "The broker does not answer", unsent=True)
        if relay:
            sent = self._broker.publish(relay.topic, relay.payload)
        else:
            sent = self._broker.publish_event(outgoing.event, outgoing.expires_at)
        return DeliveryResult(outgoing, None if sent else "The broker's connection was lost")


def _client(keep: int) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        timeout=None,
        trust_env=False,  # A proxy is of no use on the way to a relay.
        verify=_authorities(),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=keep),
        headers={"user-agent": "Doorsight"},
    )


@cache
def _authorities() -> ssl.SSLContext:
    """Load the trusted certificates, which is slow. `SSL_CERT_FILE` is honoured."""
    return httpx2.create_ssl_context()


def _fault(answer: httpx2.Response) -> str | None:
    return None if answer.is_success else f"Status {answer.status_code}"


def _retry_after(answer: httpx2.Response) -> float:
    """Read `Retry-After`. The header holds seconds, or a date."""
    value = answer.headers.get("retry-after", "0")
    with suppress(ValueError, TypeError):
        return (
            int(value)
            if value.isdigit()
            else (parsedate_to_datetime(value) - now()).total_seconds()
        )
    return 0
