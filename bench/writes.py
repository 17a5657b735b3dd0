"""What the two hooks add to a dry-run write through the real kube-apiserver."""

import base64
import json
import statistics
import time

from control_plane import CLUSTERS, ControlPlane
from image import ROOT
from servers import Json, Webhook

WARM_UP_WRITES = 3000
TIMED_WRITES = 3000
GUARDED, BARE = "guarded", "bare"


def register(plane: ControlPlane, webhook: Webhook) -> None:
    """For one of the two namespaces, so that writes with and without the hooks can take turns."""
    selector = json.dumps({"matchLabels": {"kubernetes.io/metadata.name": GUARDED}})
    hooks = (
        (ROOT / "examples/webhooks.yaml")
        .read_text()
        .replace(":8443/", f":{webhook.port}/")
        .replace("CA_BUNDLE", base64.b64encode((plane.folder / "tls.crt").read_bytes()).decode())
        .replace("    sideEffects:", f"    namespaceSelector: {selector}\n    sideEffects:")
    )
    plane.kubectl("create", "-f", "-", given=hooks)


def store(plane: ControlPlane, namespace: str, cluster: Json) -> str:
    """Returns its path."""
    metadata = {key: cluster["metadata"][key] for key in ("name", "annotations")}
    plane.kubectl("create", "namespace", namespace)
    connection = plane.connect()
    plane.call(connection, CLUSTERS.format(namespace), cluster | {"metadata": metadata})
    path = f"{CLUSTERS.format(namespace)}/{metadata['name']}"
    plane.call(connection, f"{path}/status", {"status": cluster["status"]}, "PATCH")
    return path


def measure(plane: ControlPlane, webhook: Webhook, review: bytes) -> dict[str, list[float]]:
    request = json.loads(review)["request"]
    webhook.await_ready()
    paths = [store(plane, namespace, request["oldObject"]) for namespace in (BARE, GUARDED)]
    register(plane, webhook)
    connection = plane.connect()

    def milliseconds(path: str) -> float:
        began = time.perf_counter()
        plane.call(connection, f"{path}?dryRun=All", {"spec": request["object"]["spec"]}, "PATCH")
        return (time.perf_counter() - began) * 1000

    def write_to_each(times: int) -> list[list[float]]:
        return [[milliseconds(path) for path in paths] for _ in range(times)]

    write_to_each(WARM_UP_WRITES)
    calls_before = webhook.metric("etcd_admission_reviews_total")
    bare, guarded = zip(*write_to_each(TIMED_WRITES), strict=True)
    if webhook.metric("etcd_admission_reviews_total") - calls_before != 2 * TIMED_WRITES:
        raise SystemExit("bench: the guarded writes did not each call both hooks once")

    figures = {}
    for name, index in {"p50": 49, "p99": 98}.items():
        without, with_hooks = (statistics.quantiles(times, n=100)[index] for times in (bare, guarded))
        figures[f"Dry-run write without the hooks, {name}, ms"] = [without]
        figures[f"Dry-run write with both, {name}, ms"] = [with_hooks]
        figures[f"Added by the hooks, {name}, ms"] = [with_hooks - without]
    return figures
