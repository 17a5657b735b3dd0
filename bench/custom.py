"""What ten custom rules add to a review's CPU."""

import json
from collections import defaultdict
from pathlib import Path

import load
from peer import WARM_UP_SECONDS
from servers import Webhook

POLICY = Path(__file__).with_name("custom-rules.yaml")

# The difference is small, so the turns are short enough for the machine's speed to hold through a pair.
ROUND_SECONDS = 2
ROUNDS = 41


def in_namespace(review: bytes, namespace: str) -> bytes:
    decoded = json.loads(review)
    for side in ("object", "oldObject"):
        decoded["request"][side]["metadata"]["namespace"] = namespace
    return json.dumps(decoded, separators=(",", ":")).encode()


def measure(webhook: Webhook, review: bytes) -> dict[str, list[float]]:
    """One process serves both cases, because two are compiled differently enough to hide the difference."""
    reviews = [in_namespace(review, "unruled"), in_namespace(review, "guarded")]
    webhook.await_ready()
    for body in reviews:
        load.run(webhook, webhook.validating_path, body, WARM_UP_SECONDS)
    figures = defaultdict(list)
    for _ in range(ROUNDS):
        without, added = (
            load.run(webhook, webhook.validating_path, body, ROUND_SECONDS).cpu_micros for body in reviews
        )
        figures["Without custom rules: CPU per review, µs"].append(without)
        figures["With ten custom rules: CPU per review, µs"].append(added)
        figures["Added by ten custom rules, %"].append(100 * (added / without - 1))
    return figures
