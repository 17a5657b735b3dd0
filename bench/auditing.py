"""How long audit takes for many etcds, of which some never answer."""

import json
import os
import pty
import subprocess
import time
from contextlib import suppress

from control_plane import ControlPlane
from kubelet import Kubelet
from servers import HOST, Json

ETCDS, SILENT, MEMBERS, RUNS = 100, 10, 3, 3


def stateful_set(name: str) -> Json:
    peers = ",".join(f"{name}-{number}=http://{name}-{number}.{name}:2380" for number in range(MEMBERS))
    container = {
        "name": "etcd",
        "image": "quay.io/coreos/etcd:v3.4.16",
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


def seconds(launcher: list[str], plane: ControlPlane) -> float:
    """Standard error is a terminal, so that the progress shows."""
    screen, terminal = pty.openpty()
    began = time.perf_counter()
    command = ["env", "TERM=xterm", *launcher, "audit", "-A", "-o", "json", f"--kubeconfig={plane.kubeconfig}"]
    with open(plane.folder / "audit.json", "w+") as output, subprocess.Popen(command, stdout=output, stderr=terminal):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while part := os.read(screen, 4096):
                shown += part
        elapsed = time.perf_counter() - began
        output.seek(0)
        results = json.load(output)["results"]
    answered = sum(result["state"]["databaseBytes"] is not None for result in results)
    if (len(results), answered) != (ETCDS, ETCDS - SILENT) or f"of {ETCDS}".encode() not in shown:
        raise SystemExit(f"bench: {answered} of {len(results)} etcds answered, and the terminal got {shown[-200:]!r}")
    return elapsed


def measure(launcher: list[str], plane: ControlPlane) -> dict[str, list[float]]:
    """Every pod that answers is the one real etcd of the control plane."""
    with Kubelet(plane.folder, plane.etcd_port) as kubelet:
        status = {
            "addresses": [{"type": "InternalIP", "address": HOST}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet.server_address[1]}},
        }
        for number in range(MEMBERS):
            plane.call(plane.connect(), "/api/v1/nodes", {"metadata": {"name": f"node-{number}"}, "status": status})
        for number in range(ETCDS):
            store_etcd(plane, "default", f"{'silent' if number < SILENT else 'etcd'}-{number}")
        figures = {
            f"audit of {ETCDS} etcds, {SILENT} of them silent, s": [seconds(launcher, plane) for _ in range(RUNS)]
        }
        kubelet.shutdown()
    return figures
