"""Many good and bad reviews while the certificate is renewed. Every answer is checked, and memory must stay flat."""

import itertools
import ssl
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import soak_cases
from servers import PATIENCE_SECONDS, Webhook, make_certificate, post

CLIENTS = 4
STAGES = 40
QUARTER = STAGES // 4
CALLS_PER_CONNECTION = 1000
GROWTH_ALLOWED_MIB = 5


def measure(webhook: Webhook, folder: Path, review: bytes, reviews: int) -> dict[str, list[float]]:
    webhook.await_ready()
    cases = soak_cases.around(review)
    per_client = -(-reviews // (STAGES * CLIENTS))

    def send(first: int) -> None:
        for batch in range(first, first + per_client, CALLS_PER_CONNECTION):
            connection = webhook.connect()
            for number in range(batch, min(batch + CALLS_PER_CONNECTION, first + per_client)):
                case, uid = cases[number % len(cases)], f"soak-{number}"
                case.require(uid, *post(connection, case.path, case.body_with(uid)))
            connection.close()

    resident, live_heap = [], []
    firsts = itertools.count(0, per_client)
    with ThreadPoolExecutor(CLIENTS) as pool:
        for stage in range(STAGES):
            clients = [pool.submit(send, next(firsts)) for _ in range(CLIENTS)]
            renew(webhook, folder, folder / f"pair-{stage}")
            for client in clients:
                client.result()
            resident.append(webhook.memory_mib("VmRSS"))
            # Only twice, as collecting more often would hide what garbage adds to resident memory.
            if stage + 1 in (QUARTER, STAGES):
                live_heap.append(webhook.live_heap_mib())

    figures: dict[str, list[float]] = {
        "Reviews sent and answered rightly": [per_client * CLIENTS * STAGES],
        "Of those, counted by the webhook": [webhook.metric("etcd_admission_reviews_total")],
        "Certificate renewals": [webhook.metric("etcd_admission_certificate_renewals_total", "loaded")],
    }
    # The first quarter is left out, as the compiler is still at work.
    for name, early, late in [
        ("Resident memory", resident[QUARTER : 2 * QUARTER], resident[-QUARTER:]),
        ("Live heap", live_heap[:1], live_heap[1:]),
    ]:
        figures |= {f"{name}, early, MiB": early, f"{name}, late, MiB": late}
        if statistics.median(late) > statistics.median(early) + GROWTH_ALLOWED_MIB:
            raise SystemExit(f"bench: {name.lower()} grew from {early} to {late} MiB")
    return figures


def renew(webhook: Webhook, served: Path, fresh: Path) -> None:
    """Returns once a new connection gets the new certificate."""
    fresh.mkdir()
    make_certificate(fresh)
    webhook.trust.load_verify_locations(fresh / "tls.crt")
    wanted = ssl.PEM_cert_to_DER_cert((fresh / "tls.crt").read_text())
    for name in ("tls.key", "tls.crt"):
        (fresh / name).replace(served / name)
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while time.perf_counter() < deadline:
        connection = webhook.connect()
        shown = connection.sock.getpeercert(binary_form=True)
        connection.close()
        if shown == wanted:
            return
        time.sleep(0.2)
    raise SystemExit("bench: the new certificate was not served")
