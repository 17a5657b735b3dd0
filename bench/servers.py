"""The webhook and its peer, each one process on loopback, over TLS."""

import http.client
import os
import socket
import ssl
import subprocess
import time
from pathlib import Path
from typing import Any, Self

import programs

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60
CORE_RULES = str(Path(__file__).with_name("core-rules.rego"))
JSON = {"Content-Type": "application/json"}

Json = dict[str, Any]


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def make_certificate(folder: Path) -> None:
    """ECDSA P-256, as the chart's are."""
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench"
        f" -addext subjectAltName=IP:{HOST},DNS:bench.default.svc -keyout tls.key -out tls.crt"
    )
    subprocess.run(request.split(), cwd=folder, capture_output=True, check=True)


class Server:
    name: str
    ready_path: str
    validating_path: str
    stderr: int | None = None

    def __init__(self, command: list[str], port: int, folder: Path) -> None:
        self.port = port
        self.trust = ssl.create_default_context(cafile=folder / "tls.crt")
        # The API server offers this key exchange, whatever OpenSSL is configured with.
        self.trust.set_ecdh_curve("X25519")
        self.started = time.perf_counter()
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=self.stderr)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def connect(self) -> http.client.HTTPSConnection:
        connection = http.client.HTTPSConnection(HOST, self.port, context=self.trust, timeout=PATIENCE_SECONDS)
        connection.connect()
        return connection

    def await_ready(self) -> float:
        """Returns the seconds from the start of the process."""
        while self.process.poll() is None and time.perf_counter() - self.started < PATIENCE_SECONDS:
            try:
                probe = self.connect()
                probe.request("GET", self.ready_path, headers={"Connection": "close"})
                if probe.getresponse().status == http.HTTPStatus.OK:
                    return time.perf_counter() - self.started
            except ConnectionError:
                pass
            # Probing more often would warm the process more than a kubelet does.
            time.sleep(0.1)
        raise SystemExit(f"bench: {self.name} did not become ready")

    def memory_mib(self, field: str) -> float:
        """VmRSS for resident memory now, RssAnon for the part that no file backs, and VmHWM for its peak."""
        if self.process.poll() is not None:
            raise SystemExit(f"bench: {self.name} ended with exit code {self.process.returncode}")
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(field + ":")[2].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Webhook(Server):
    name = "etcd-admission"
    ready_path = "/readyz"
    validating_path = "/validating-etcd"
    mutating_path = "/mutating-etcd"

    def __init__(self, entry_point: list[str], folder: Path, more_flags: tuple[str, ...] = ()) -> None:
        port = free_port()
        self.metrics_port = free_port()
        flags = [
            f"--bind-address={HOST}",
            f"--port={port}",
            f"--metrics-port={self.metrics_port}",
            f"--tls-cert-file={folder / 'tls.crt'}",
            f"--tls-private-key-file={folder / 'tls.key'}",
            *more_flags,
        ]
        super().__init__(entry_point + flags, port, folder)

    def metric(self, name: str, label_part: str = "") -> float:
        """The sum of the series whose labels hold that text."""
        scrape = http.client.HTTPConnection(HOST, self.metrics_port, timeout=PATIENCE_SECONDS)
        scrape.request("GET", "/metrics", headers={"Connection": "close"})
        lines = scrape.getresponse().read().decode().splitlines()
        values = [float(line.split()[-1]) for line in lines if line.startswith(name + "{") and label_part in line]
        if not values:
            raise SystemExit(f"bench: there is no metric {name}")
        return sum(values)

    def live_heap_mib(self) -> float:
        programs.jdk_tool("jcmd", self.process.pid, "GC.run")
        return self.metric("jvm_memory_used_bytes", "Tenured") / 2**20


class Opa(Server):
    name = "OPA"
    ready_path = "/health"
    validating_path = "/"
    # It would log each time wrk probes its port.
    stderr = subprocess.DEVNULL

    def __init__(self, folder: Path) -> None:
        port = free_port()
        flags = [
            f"--addr={HOST}:{port}",
            f"--tls-cert-file={folder / 'tls.crt'}",
            f"--tls-private-key-file={folder / 'tls.key'}",
            "--skip-version-check",
            "--log-level=error",
        ]
        super().__init__([programs.find("opa"), "run", "--server", *flags, CORE_RULES], port, folder)


def post(connection: http.client.HTTPSConnection, path: str, body: bytes) -> tuple[int, bytes]:
    connection.request("POST", path, body, JSON)
    answer = connection.getresponse()
    return answer.status, answer.read()
