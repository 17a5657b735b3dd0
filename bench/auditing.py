"""How long audit takes for many etcds, of which some never answer."""

import json
import os
import pty
import subprocess
import time
from contextlib import suppress

from control_plane import ControlPlane
from kubelet import Kubelet
from servers import HOST
from workloads import MEMBERS, store_etcd

ETCDS, SILENT, RUNS = 100, 10, 3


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
