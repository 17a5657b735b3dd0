"""The webhook beside Open Policy Agent, under the same load."""

import json
from collections import defaultdict

import load
import quiet
from servers import Opa, Server, Webhook
from workloads import script_review

WARM_UP_SECONDS = 60
ROUND_SECONDS = 5
ROUNDS = 7


def as_status_update(review: bytes) -> bytes:
    """It is received, parsed and answered like the other, but no rule runs."""
    decoded = json.loads(review)
    decoded["request"]["subResource"] = "status"
    return json.dumps(decoded, separators=(",", ":")).encode()


def measure(webhook: Webhook, released: Webhook, opa: Opa, review: bytes) -> dict[str, list[float]]:
    calls: dict[str, tuple[Server, str, bytes]] = {
        "Validating hook": (webhook, webhook.validating_path, review),
        "OPA": (opa, opa.validating_path, review),
        "The last release": (released, released.validating_path, review),
        "With no rule run": (webhook, webhook.validating_path, as_status_update(review)),
        "Mutating hook": (webhook, webhook.mutating_path, review),
        "Only a new label": (webhook, webhook.validating_path, quiet.without_a_change_of_spec(review)),
        "A script's StatefulSet": (webhook, webhook.validating_path, script_review(review)),
    }
    webhook.await_ready()
    released.await_ready()
    opa.await_ready()
    for call in calls.values():
        load.run(*call, ROUND_SECONDS)
    for name in ("Validating hook", "The last release"):
        load.run(*calls[name], WARM_UP_SECONDS)
    # They take turns, so that a drift in the machine's speed falls on all.
    rounds = [[load.run(*call, ROUND_SECONDS) for call in calls.values()] for _ in range(ROUNDS)]

    figures = defaultdict(list)
    for name, runs in zip(calls, zip(*rounds, strict=True), strict=True):
        for run in runs:
            figures[f"{name}: CPU per review, µs"].append(run.cpu_micros)
            figures[f"{name}: reviews a second"].append(run.per_second)
            figures[f"{name}: p50, ms"].append(run.p50_millis)
            figures[f"{name}: p99, ms"].append(run.p99_millis)
    for ours, theirs, earlier, without_rules, _, new_label, _ in rounds:
        figures["Validating hook's CPU, % of the last release's"].append(100 * ours.cpu_micros / earlier.cpu_micros)
        figures["Validating hook's CPU, % of OPA's"].append(100 * ours.cpu_micros / theirs.cpu_micros)
        figures["Validating hook's p99, % of OPA's"].append(100 * ours.p99_millis / theirs.p99_millis)
        figures["CPU for only a new label, % of OPA's"].append(100 * new_label.cpu_micros / theirs.cpu_micros)
        figures["CPU with no rule run, % of OPA's"].append(100 * without_rules.cpu_micros / theirs.cpu_micros)
    for server in (webhook, opa):
        figures[f"{server.name}: peak memory, MiB"].append(server.memory_mib("VmHWM"))
    return figures
