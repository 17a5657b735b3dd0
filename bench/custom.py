"""What ten custom rules add to a review's CPU."""

from collections import defaultdict
from pathlib import Path

import load
from peer import ROUND_SECONDS, ROUNDS, WARM_UP_SECONDS
from servers import Webhook

POLICY = Path(__file__).with_name("custom-rules.yaml")


def measure(plain: Webhook, customised: Webhook, review: bytes) -> dict[str, list[float]]:
    plain.await_ready()
    customised.await_ready()
    for webhook in (plain, customised):
        load.run(webhook, webhook.validating_path, review, WARM_UP_SECONDS)
    figures = defaultdict(list)
    for _ in range(ROUNDS):
        without, added = (
            load.run(webhook, webhook.validating_path, review, ROUND_SECONDS).cpu_micros
            for webhook in (plain, customised)
        )
        figures["Without custom rules: CPU per review, µs"].append(without)
        figures["With ten custom rules: CPU per review, µs"].append(added)
        figures["Added by ten custom rules, %"].append(100 * (added / without - 1))
    return figures
