"""A bounded run of wrk against one server, with the CPU that the server spent on it."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import programs
from servers import HOST, Server, post

CONNECTIONS = 8


@dataclass
class Load:
    cpu_micros: float
    per_second: float
    p50_millis: float
    p99_millis: float


def run(server: Server, path: str, review: bytes, seconds: int) -> Load:
    with tempfile.NamedTemporaryFile() as file:
        file.write(review)
        file.flush()
        flags = f"--threads=1 --connections={CONNECTIONS} --duration={seconds}s --timeout=10s".split()
        script = Path(__file__).with_name("load.lua")
        command = [programs.find("wrk"), *flags, f"--script={script}", f"https://{HOST}:{server.port}{path}", file.name]
        cpu_before = server.cpu_seconds()
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        cpu = server.cpu_seconds() - cpu_before
    counts = json.loads(output.splitlines()[-1])
    if counts["errors"] or not counts["requests"]:
        raise SystemExit(f"bench: calls to {server.name} failed\n{output}")
    require_admitted(server, path, review)
    return Load(
        cpu / counts["requests"] * 1e6,
        counts["requests"] / counts["micros"] * 1e6,
        counts["p50"] / 1000,
        counts["p99"] / 1000,
    )


def require_admitted(server: Server, path: str, review: bytes) -> None:
    """wrk sees only the status, which is also 200 for a review that was refused unjudged."""
    connection = server.connect()
    status, answer = post(connection, path, review)
    connection.close()
    require_admission(server, review, status, answer)


def require_admission(server: Server, review: bytes, status: int, answer: bytes) -> None:
    response = json.loads(answer)["response"] if status == HTTPStatus.OK else {}
    if not response.get("allowed") or response["uid"] != json.loads(review)["request"]["uid"]:
        raise SystemExit(f"bench: {server.name} did not admit the review: {answer[:300]!r}")
