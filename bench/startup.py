"""Time to ready, and what the first caller waits."""

import time
from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus

from webhook import Webhook, review


def measure(start: Callable[[], Webhook], reviews: list[bytes], starts: int) -> dict[str, list[float]]:
    """Each start gets another pairing of hook and review as its first call."""
    first_calls = [(hook, body) for body in reviews for hook in ("/validating-etcd", "/mutating-etcd")]
    figures = defaultdict(list)
    for number in range(starts):
        with start() as webhook:
            figures["Ready, s"].append(webhook.await_ready())
            began = time.perf_counter()
            connection = webhook.connect()
            connected = time.perf_counter()
            status = review(connection, *first_calls[number % len(first_calls)])
            answered = time.perf_counter()
            if status != HTTPStatus.OK:
                raise SystemExit(f"bench: the first review got HTTP {status}")
            figures["First review, ms"].append((answered - connected) * 1000)
            figures["First review with its TLS handshake, ms"].append((answered - began) * 1000)
    return figures
