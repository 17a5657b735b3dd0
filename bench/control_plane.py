"""A real etcd and kube-apiserver on loopback, with the aggregator and the CRD."""

import http.client
import json
import secrets
import ssl
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from image import ROOT
from programs import find
from servers import HOST, PATIENCE_SECONDS, Json, free_port

CRD = str(ROOT / "charts/etcd-admission/files/crd.yaml")
CLUSTERS = "/apis/etcd.tkestack.io/v1alpha1/namespaces/{}/etcdclusters"


class ControlPlane(ExitStack):
    """The folder's one certificate serves every purpose here, the front proxy's included."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.port = free_port()
        self.etcd_port = free_port()
        self.token = secrets.token_hex()
        self.kubeconfig = folder / "kubeconfig"

    def __enter__(self) -> "ControlPlane":
        store, peer = (f"http://{HOST}:{port}" for port in (self.etcd_port, free_port()))
        self.start(
            "etcd",
            f"--data-dir=etcd --unsafe-no-fsync --listen-client-urls={store} --advertise-client-urls={store}"
            f" --listen-peer-urls={peer} --initial-advertise-peer-urls={peer} --initial-cluster=default={peer}",
        )
        (self.folder / "tokens").write_text(f"{self.token},admin,1,system:masters\n")
        self.start(
            "kube-apiserver",
            f"--etcd-servers={store} --bind-address={HOST} --advertise-address={HOST} --secure-port={self.port}"
            " --endpoint-reconciler-type=none --service-cluster-ip-range=127.0.64.0/24 --authorization-mode=RBAC"
            " --disable-admission-plugins=ServiceAccount"
            " --token-auth-file=tokens --tls-cert-file=tls.crt --tls-private-key-file=tls.key"
            " --service-account-issuer=https://localhost --service-account-key-file=tls.crt"
            " --service-account-signing-key-file=tls.key --requestheader-client-ca-file=tls.crt"
            " --requestheader-username-headers=X-Remote-User --requestheader-group-headers=X-Remote-Group"
            " --proxy-client-cert-file=tls.crt --proxy-client-key-file=tls.key",
        )
        cluster = {"server": f"https://{HOST}:{self.port}", "certificate-authority": "tls.crt"}
        kubeconfig = {
            "clusters": [{"name": "bench", "cluster": cluster}],
            "users": [{"name": "bench", "user": {"token": self.token}}],
            "contexts": [{"name": "bench", "context": {"cluster": "bench", "user": "bench"}}],
            "current-context": "bench",
        }
        self.kubeconfig.write_text(json.dumps(kubeconfig))
        try:
            self.retry("get", "namespace", "default")
            self.kubectl("create", "-f", CRD)
            self.retry("wait", "--for=condition=Established", "-f", CRD)
        except BaseException:
            self.close()
            raise
        return self

    def start(self, program: str, flags: str) -> None:
        command = [find(program), *flags.split()]
        process = self.enter_context(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        self.callback(process.kill)

    def kubectl(self, *arguments: str, given: str = "") -> str:
        command = [find("kubectl"), f"--kubeconfig={self.kubeconfig}", f"--cache-dir={self.folder / 'cache'}"]
        return subprocess.run([*command, *arguments], input=given, capture_output=True, text=True, check=True).stdout

    def retry(self, *arguments: str) -> str:
        deadline = time.perf_counter() + PATIENCE_SECONDS
        while True:
            try:
                return self.kubectl(*arguments)
            except subprocess.CalledProcessError as failure:
                if time.perf_counter() > deadline:
                    raise SystemExit(f"bench: kubectl {' '.join(arguments)}: {failure.stderr}") from None
                time.sleep(0.2)

    def connect(self) -> http.client.HTTPSConnection:
        trust = ssl.create_default_context(cafile=self.folder / "tls.crt")
        return http.client.HTTPSConnection(HOST, self.port, context=trust, timeout=PATIENCE_SECONDS)

    def call(
        self,
        connection: http.client.HTTPSConnection,
        path: str,
        body: Json | None = None,
        method: str = "POST",
        refusal: int = 0,
    ) -> bytes:
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}
        connection.request(method if body else "GET", path, json.dumps(body) if body else None, headers)
        answer = connection.getresponse()
        content = answer.read()
        if answer.status != refusal if refusal else answer.status >= http.HTTPStatus.MULTIPLE_CHOICES:
            raise SystemExit(f"bench: {path} got HTTP {answer.status}: {content[:300]!r}")
        return content
