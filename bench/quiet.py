"""A few reviews a second, soon after the start, which is all that most webhooks ever see."""

import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable

import load
from servers import Opa, Server, Webhook, post

SETTLE_SECONDS = 20
PER_SECOND = 4
REVIEWS_OF_A_KIND = 40


def without_a_change_of_spec(review: bytes) -> bytes:
    """Only a label changes, as in most updates."""
    decoded = json.loads(review)
    request = decoded["request"]
    request["object"]["spec"] = request["oldObject"]["spec"]
    request["object"]["metadata"]["labels"] = {"team": "orders"}
    return json.dumps(decoded, separators=(",", ":")).encode()


def median_millis(servers: list[Server], review: bytes) -> list[float]:
    """The servers take turns, so that a drift in the machine's speed falls on both."""
    connections = [server.connect() for server in servers]
    times: list[list[float]] = [[] for _ in servers]
    for _ in range(REVIEWS_OF_A_KIND):
        for server, connection, own in zip(servers, connections, times, strict=True):
            time.sleep(1 / PER_SECOND / len(servers))
            began = time.perf_counter()
            status, answer = post(connection, server.validating_path, review)
            own.append((time.perf_counter() - began) * 1000)
            load.require_admission(server, review, status, answer)
    return [statistics.median(own) for own in times]


def measure(
    start_webhook: Callable[[], Webhook], start_opa: Callable[[], Opa], review: bytes, starts: int
) -> dict[str, list[float]]:
    figures = defaultdict(list)
    for _ in range(starts):
        with start_webhook() as webhook:
            figures["Ready, s"].append(webhook.await_ready())
            cpu_when_ready = webhook.cpu_seconds()
            with start_opa() as opa:
                opa.await_ready()
                time.sleep(SETTLE_SECONDS)
                figures["CPU for warming up after ready, s"].append(webhook.cpu_seconds() - cpu_when_ready)
                for kind, body in {"A new version": review, "A new label": without_a_change_of_spec(review)}.items():
                    ours, theirs = median_millis([webhook, opa], body)
                    figures[f"{kind}: {webhook.name}, ms"].append(ours)
                    figures[f"{kind}: {opa.name}, ms"].append(theirs)
                    figures[f"{kind}: as a multiple of OPA's"].append(ours / theirs)
                for server in (webhook, opa):
                    figures[f"{server.name}: memory afterwards, MiB"].append(server.memory_mib("VmRSS"))
                    figures[f"{server.name}: of that, not from files, MiB"].append(server.memory_mib("RssAnon"))
    return figures
