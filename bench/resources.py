"""The memory and CPU behind the chart's requests and limit."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http import HTTPStatus

import load
import quiet
from servers import JSON, Webhook, post

HOOK = Webhook.validating_path
LOAD_SECONDS = 30
STEADY_RATE = 20
STALLED_UPLOADS = 240


def measure(webhook: Webhook, ordinary: bytes) -> dict[str, list[float]]:
    webhook.await_ready()
    figures = {"CPU to start, s": webhook.cpu_seconds(), "Memory when ready, MiB": webhook.memory_mib("VmRSS")}
    time.sleep(quiet.SETTLE_SECONDS)
    figures[f"CPU at {STEADY_RATE} reviews a second, millicores"] = steady_millicores(webhook, ordinary)
    return {name: [value] for name, value in figures.items()} | peaks(webhook, ordinary)


def peaks(webhook: Webhook, ordinary: bytes) -> dict[str, list[float]]:
    load.run(webhook, HOOK, ordinary, LOAD_SECONDS)
    figures = {"Peak memory under ordinary load, MiB": webhook.memory_mib("VmHWM")}
    with ExitStack() as stalled:
        for _ in range(STALLED_UPLOADS):
            upload = webhook.connect()
            stalled.callback(upload.close)
            upload.request("POST", HOOK, b" " * 60_000, JSON | {"Content-Length": "99999"})
        for body in largest_reviews(ordinary):
            send_from_all(webhook, body)
    figures["Peak memory at the limits, MiB"] = webhook.memory_mib("VmHWM")
    return {name: [value] for name, value in figures.items()}


def steady_millicores(webhook: Webhook, body: bytes) -> float:
    connection = webhook.connect()
    began, cpu_before = time.perf_counter(), webhook.cpu_seconds()
    for _ in range(30 * STEADY_RATE):
        post(connection, HOOK, body)
        time.sleep(1 / STEADY_RATE)
    return (webhook.cpu_seconds() - cpu_before) / (time.perf_counter() - began) * 1000


def send_from_all(webhook: Webhook, body: bytes) -> None:
    def client(_: int) -> set[int]:
        connection = webhook.connect()
        return {post(connection, HOOK, body)[0] for _ in range(5)}

    with ThreadPoolExecutor(load.CONNECTIONS) as pool:
        statuses = set().union(*pool.map(client, range(load.CONNECTIONS)))
    if HTTPStatus.OK not in statuses or not statuses <= {HTTPStatus.OK, HTTPStatus.TOO_MANY_REQUESTS}:
        raise SystemExit(f"bench: reviews got HTTP {sorted(statuses)}")


def largest_reviews(update: bytes) -> list[bytes]:
    """Near the limits on bytes, on tokens and on objects."""
    templates = [
        {"annotations": {"a": "x" * 3_600_000}},
        {"labels": {str(number): "x" for number in range(240_000)}},
        {"extraArgs": ["a"] * 490_000},
        {"env": [{"name": f"V{number}", "value": "x"} for number in range(64_000)]},
    ]
    bodies = []
    for template in templates:
        large = json.loads(update)
        for side in ("object", "oldObject"):
            large["request"][side]["spec"]["template"] = template
        bodies.append(json.dumps(large, separators=(",", ":")).encode())
    return bodies
