"""One webhook process on loopback, over TLS."""

import http.client
import os
import socket
import ssl
import subprocess
import time
from pathlib import Path

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def make_certificate(folder: Path) -> None:
    """ECDSA P-256, as the chart's are."""
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench"
        f" -addext subjectAltName=IP:{HOST},DNS:bench.default.svc -keyout tls.key -out tls.crt"
    )
    subprocess.run(request.split(), cwd=folder, capture_output=True, check=True)


class Webhook:
    def __init__(self, entry_point: list[str], folder: Path, more_flags: tuple[str, ...] = ()) -> None:
        self.port = free_port()
        self.trust = ssl.create_default_context(cafile=folder / "tls.crt")
        # The API server offers this key exchange, whatever OpenSSL is configured with.
        self.trust.set_ecdh_curve("X25519")
        flags = [
            f"--bind-address={HOST}",
            f"--port={self.port}",
            "--metrics-port=0",
            f"--tls-cert-file={folder / 'tls.crt'}",
            f"--tls-private-key-file={folder / 'tls.key'}",
            *more_flags,
        ]
        self.started = time.perf_counter()
        self.process = subprocess.Popen(entry_point + flags, stdout=subprocess.DEVNULL)

    def __enter__(self) -> "Webhook":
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
                probe.request("GET", "/readyz", headers={"Connection": "close"})
                if probe.getresponse().status == http.HTTPStatus.OK:
                    return time.perf_counter() - self.started
            except ConnectionError:
                pass
            # Probing more often would warm the process more than a kubelet does.
            time.sleep(0.1)
        raise SystemExit("bench: the webhook did not become ready")

    def memory_mib(self, field: str) -> float:
        """VmRSS for resident memory now, VmHWM for its peak."""
        if self.process.poll() is not None:
            raise SystemExit(f"bench: the webhook ended with exit code {self.process.returncode}")
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(field + ":")[2].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def review(connection: http.client.HTTPSConnection, hook: str, body: bytes) -> int:
    connection.request("POST", hook, body, {"Content-Type": "application/json"})
    answer = connection.getresponse()
    answer.read()
    return answer.status
