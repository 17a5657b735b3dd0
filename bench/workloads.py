"""An etcd that a shell script starts, as most charts have it."""

import copy
import json

from control_plane import ControlPlane
from servers import Json

MEMBERS = 3


def stateful_set(name: str) -> Json:
    peers = ",".join(f"{name}-{number}=http://{name}-{number}.{name}:2380" for number in range(MEMBERS))
    container = {
        "name": "etcd",
        "image": "registry.example/etcd:v3.5.33",
        "command": ["sh", "-c", f"""
            set -eu
            HOST="${{HOSTNAME}}.{name}"
            exec etcd --name "$HOSTNAME" --data-dir /var/lib/etcd/data --initial-cluster {peers} \\
              --listen-client-urls http://0.0.0.0:2379 --advertise-client-urls "http://$HOST:2379" \\
              --listen-peer-urls http://0.0.0.0:2380 --initial-advertise-peer-urls "http://$HOST:2380"
        """],
        "readinessProbe": {"tcpSocket": {"port": 2380}},
        "volumeMounts": [{"name": "data", "mountPath": "/var/lib/etcd"}],
    }  # fmt: skip
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "8Gi"}}}
    return {
        "apiVersion": "apps/v1",
        "kind": "StatefulSet",
        "metadata": {"name": name},
        "spec": {
            "replicas": MEMBERS,
            "serviceName": name,
            "podManagementPolicy": "Parallel",
            "selector": {"matchLabels": {"app": name}},
            "template": {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}},
            "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim}],
        },
    }


def store_etcd(plane: ControlPlane, namespace: str, name: str) -> None:
    """With its claims and its ready pods, each on a node of its own."""
    connection = plane.connect()
    core = f"/api/v1/namespaces/{namespace}"
    stored = json.loads(
        plane.call(connection, f"/apis/apps/v1/namespaces/{namespace}/statefulsets", stateful_set(name))
    )
    owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": name, "uid": stored["metadata"]["uid"]}
    for number in range(MEMBERS):
        pod = f"{name}-{number}"
        claim = {"metadata": {"name": f"data-{pod}"}, "spec": stored["spec"]["volumeClaimTemplates"][0]["spec"]}
        plane.call(connection, f"{core}/persistentvolumeclaims", claim)
        volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": f"data-{pod}"}}]
        spec = stored["spec"]["template"]["spec"] | {"nodeName": f"node-{number}", "volumes": volumes}
        plane.call(connection, f"{core}/pods", {"metadata": {"name": pod, "ownerReferences": [owner]}, "spec": spec})
        status = {"phase": "Running", "containerStatuses": [{"name": "etcd", "ready": True}]}
        plane.call(connection, f"{core}/pods/{pod}/status", {"status": status}, "PATCH")


def script_review(review: bytes) -> bytes:
    """The same request, but for a new image in that StatefulSet."""
    decoded = json.loads(review)
    request = decoded["request"]
    stored = stateful_set("orders") | {"metadata": request["oldObject"]["metadata"] | {"name": "orders"}}
    stored["status"] = {"replicas": MEMBERS, "readyReplicas": MEMBERS, "updatedReplicas": MEMBERS}
    changed = copy.deepcopy(stored)
    changed["spec"]["template"]["spec"]["containers"][0]["image"] = "registry.example/etcd:v3.5.35"
    kind = {"group": "apps", "version": "v1", "kind": "StatefulSet"}
    resource = {"group": "apps", "version": "v1", "resource": "statefulsets"}
    request |= {"kind": kind, "requestKind": kind, "resource": resource, "requestResource": resource}
    request |= {"name": "orders", "object": changed, "oldObject": stored}
    return json.dumps(decoded, separators=(",", ":")).encode()
