"""A kubelet that only forwards ports, to ports on loopback."""

import base64
import hashlib
import re
import select
import socket
import socketserver
import ssl
import threading
from contextlib import suppress
from pathlib import Path

from servers import HOST

SHORT_FRAME = 126


class Kubelet(socketserver.ThreadingTCPServer):
    """A pod whose name starts with "silent" accepts each connection, and never answers."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, folder: Path, target: int) -> None:
        super().__init__((HOST, 0), Forwarding)
        self.target = target
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(folder / "tls.crt", folder / "tls.key")
        threading.Thread(target=self.serve_forever, daemon=True).start()


def frame(channel: int, data: bytes) -> bytes:
    length = len(data) + 1
    size = bytes([length]) if length < SHORT_FRAME else bytes([SHORT_FRAME]) + length.to_bytes(2, "big")
    return b"\x82" + size + bytes([channel]) + data


class Forwarding(socketserver.BaseRequestHandler):
    server: Kubelet

    def handle(self) -> None:
        with suppress(OSError, IndexError), self.server.tls.wrap_socket(self.request, server_side=True) as caller:
            caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            reader = caller.makefile("rb")
            head = b"".join(iter(reader.readline, b"\r\n"))
            key = re.findall(rb"(?i)Sec-WebSocket-Key: (\S+)", head)[0] + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
            caller.sendall(
                b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                b"Sec-WebSocket-Protocol: v4.channel.k8s.io\r\nSec-WebSocket-Accept: "
                + base64.b64encode(hashlib.sha1(key, usedforsecurity=False).digest())
                + b"\r\n\r\n"
                + frame(0, b"\0\0")
                + frame(1, b"\0\0")
            )
            if b"/silent" in head:
                reader.read()
                return
            with socket.create_connection((HOST, self.server.target)) as pod:
                self.relay(caller, pod)

    def relay(self, caller: ssl.SSLSocket, pod: socket.socket) -> None:
        """One thread serves both directions, as a TLS socket must not be shared."""

        def read(count: int) -> bytes:
            data = b""
            while len(data) < count:
                part = caller.recv(count - len(data))
                if not part:
                    raise ConnectionError
                data += part
            return data

        while True:
            ready = [caller] if caller.pending() else select.select([caller, pod], [], [])[0]
            if pod in ready:
                data = pod.recv(32_000)
                if not data:
                    return
                caller.sendall(frame(0, data))
            else:
                length = read(2)[1] & 0x7F
                length = length if length < SHORT_FRAME else int.from_bytes(read(2), "big")
                mask = read(4)
                pod.sendall(bytes(byte ^ mask[at % 4] for at, byte in enumerate(read(length)))[1:])
