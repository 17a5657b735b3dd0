"""What the default chart adds to requests through the real kube-apiserver, and the memory with the guard on."""

import base64
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from http import HTTPStatus

import quiet
from control_plane import ControlPlane
from image import ROOT
from programs import find
from servers import HOST, Json, Webhook
from workloads import script_review, store_etcd

GUARDED, BARE = "guarded", "default"
EVICTIONS, WRITES, OTHER_PODS = 300, 2000, 10_000
WEB = {"containers": [{"name": "web", "image": "nginx:1.29", "args": ["--port=8080"], "env": [{"name": "A"}]}]}


def register(plane: ControlPlane, webhook: Webhook) -> None:
    """For one of the two namespaces, so that requests with and without the webhooks can take turns."""
    command = [find("helm"), "template", "bench", str(ROOT / "charts/etcd-admission")]
    flags = ["--set=image.repository=bench", "--show-only=templates/webhooks.yaml"]
    rendered = subprocess.run(command + flags, capture_output=True, text=True, check=True).stdout
    authority = base64.b64encode((plane.folder / "tls.crt").read_bytes()).decode()
    for document in rendered.split("---\n")[1:]:
        hooks = json.loads(plane.kubectl("create", "--dry-run=client", "-o=json", "-f", "-", given=document))
        for hook in hooks["webhooks"]:
            hook["namespaceSelector"] = {"matchLabels": {"kubernetes.io/metadata.name": GUARDED}}
            path = hook["clientConfig"]["service"]["path"]
            hook["clientConfig"] = {"url": f"https://{HOST}:{webhook.port}{path}", "caBundle": authority}
        plane.kubectl("create", "-f", "-", given=json.dumps(hooks))


def fill(plane: ControlPlane, namespace: str) -> None:
    """The budget refuses each eviction after the webhook has admitted it, so the pods stay for the next one."""
    connection = plane.connect()
    store_etcd(plane, namespace, "etcd")
    for name in ("web-0", "web-6d4cf56db6-x7k2p"):
        plane.call(connection, f"/api/v1/namespaces/{namespace}/pods", {"metadata": {"name": name}, "spec": WEB})
        status = {"status": {"phase": "Running"}}
        plane.call(connection, f"/api/v1/namespaces/{namespace}/pods/{name}/status", status, "PATCH")
    labels = {"app": "web"}
    deployment = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": WEB}}
    objects: dict[str, Json] = {
        "/apis/policy/v1/namespaces/{}/poddisruptionbudgets": {"spec": {"maxUnavailable": 0, "selector": {}}},
        "/apis/apps/v1/namespaces/{}/deployments": {"spec": deployment},
        "/api/v1/namespaces/{}/configmaps": {"data": {"settings.yaml": "port: 8080\n" * 50}},
    }
    for path, content in objects.items():
        plane.call(connection, path.format(namespace), content | {"metadata": {"name": "web"}})


def compare(name: str, request: Callable[[str], object], times: int, webhook: Webhook) -> dict[str, list[float]]:
    def milliseconds(namespace: str) -> float:
        began = time.perf_counter()
        request(namespace)
        return (time.perf_counter() - began) * 1000

    def in_turn() -> list[list[float]]:
        return [[milliseconds(namespace) for namespace in (BARE, GUARDED)] for _ in range(times)]

    in_turn()
    calls_before = webhook.metric("etcd_admission_reviews_total")
    bare, guarded = map(statistics.median, zip(*in_turn(), strict=True))
    return {
        f"{name}: without the chart, ms": [bare],
        f"{name}: added, ms": [guarded - bare],
        f"{name}: added, %": [100 * (guarded / bare - 1)],
        f"{name}: calls to the webhook for each": [
            (webhook.metric("etcd_admission_reviews_total") - calls_before) / times
        ],
    }


def measure(plane: ControlPlane, webhook: Webhook, review: bytes) -> dict[str, list[float]]:
    webhook.await_ready()
    time.sleep(quiet.SETTLE_SECONDS)
    figures = {"A quiet update of a script's StatefulSet, ms": quiet.median_millis([webhook], script_review(review))}
    figures["Idle memory with the guard on, MiB"] = [webhook.memory_mib("VmRSS")]
    plane.kubectl("create", "namespace", GUARDED)
    for namespace in (BARE, GUARDED):
        fill(plane, namespace)
    register(plane, webhook)
    connection = plane.connect()

    def evict(pod: str) -> Callable[[str], object]:
        body = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}}
        path = f"/api/v1/namespaces/{{}}/pods/{pod}/eviction"
        return lambda namespace: plane.call(
            connection, path.format(namespace), body, refusal=HTTPStatus.TOO_MANY_REQUESTS
        )

    def patch(path: str, change: Callable[[str], Json]) -> Callable[[str], object]:
        return lambda namespace: plane.call(connection, path.format(namespace), change(str(time.time_ns())), "PATCH")

    deployment = patch(
        "/apis/apps/v1/namespaces/{}/deployments/web",
        lambda value: {"spec": {"template": {"metadata": {"annotations": {"restartedAt": value}}}}},
    )
    config_map = patch("/api/v1/namespaces/{}/configmaps/web", lambda value: {"data": {"changedAt": value}})
    figures |= compare("Evicting an etcd pod", evict("etcd-0"), EVICTIONS, webhook)
    figures |= compare("Evicting another numbered pod", evict("web-0"), EVICTIONS, webhook)
    figures |= compare("Evicting any other pod", evict("web-6d4cf56db6-x7k2p"), EVICTIONS, webhook)
    figures |= compare("Changing a Deployment", deployment, WRITES, webhook)
    figures |= compare("Changing a ConfigMap", config_map, WRITES, webhook)

    def memory(when: str) -> dict[str, list[float]]:
        for _ in range(EVICTIONS):
            evict("etcd-0")(GUARDED)
        heap = webhook.live_heap_mib()
        return {f"Live heap {when}, MiB": [heap], f"Memory {when}, MiB": [webhook.memory_mib("VmRSS")]}

    figures |= memory("with few pods")
    for number in range(OTHER_PODS):
        plane.call(
            connection, f"/api/v1/namespaces/{GUARDED}/pods", {"metadata": {"name": f"job-{number}"}, "spec": WEB}
        )
    figures |= memory(f"with {OTHER_PODS:,} more")
    if any(webhook.metric("etcd_admission_guard_requests_total", result) for result in ("held", "unchecked")):
        raise SystemExit("bench: the guard did not check and admit every eviction")
    return figures
