"""A stand-in for metrics-server that reports Setpoint's model of usage. Starts with the first load."""

import json
import math
import re
import ssl
import threading
import time
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from .api import HOST, Api, ApiError, Json
from .containers import timestamp
from .controlplane import ControlPlane

GROUP, VERSION = "metrics.k8s.io", "v1beta1"
ROOT = f"/apis/{GROUP}/{VERSION}"
ROUTE = re.compile(rf"{re.escape(ROOT)}((?:/namespaces/[^/]+)?/(pods|nodes))(?:/([^/]+))?")
KINDS = {"pods": "PodMetrics", "nodes": "NodeMetrics"}
IDLE_MILLICORES = 1
NODE_MILLICORES = 4000
REQUEST_MILLICORES = 10  # for each request a second
MEBIBYTES = 16
Shares = dict[str, Fraction]  # pod UID -> requests a second


def millicores(pod: Json, shares: Shares) -> dict[str, int]:
    """The cpu that each container of a Running pod uses, by name."""
    used: dict[str, int] = {}
    for index, container in enumerate(pod["spec"]["containers"]):
        rate = shares.get(pod["metadata"]["uid"], 0) if index == 0 else 0
        cpu = min(math.ceil(IDLE_MILLICORES + REQUEST_MILLICORES * rate), NODE_MILLICORES)
        if limit := container.get("resources", {}).get("limits", {}).get("cpu"):
            cpu = min(cpu, int(limit[:-1]) if limit.endswith("m") else int(limit) * 1000)
        used[container["name"]] = cpu
    return used


def _usage(containers: list[int]) -> Json:
    return {"cpu": f"{sum(containers)}m", "memory": f"{MEBIBYTES * len(containers)}Mi"}


def _sample(kind: str, subject: Json) -> Json:
    now = timestamp(time.time())
    meta = {
        key: value for key, value in subject["metadata"].items() if key in ("name", "namespace", "labels")
    }
    return {
        "kind": kind,
        "apiVersion": f"{GROUP}/{VERSION}",
        "metadata": meta | {"creationTimestamp": now},
        "timestamp": now,
        "window": "15s",
    }


def _not_found(message: str) -> tuple[int, Json]:
    status = {"kind": "Status", "apiVersion": "v1", "status": "Failure", "reason": "NotFound", "code": 404}
    return 404, status | {"message": message}


class Metrics:
    def __init__(self, plane: ControlPlane, api: Api) -> None:
        self._plane = plane
        self._api = api
        self._rates: dict[str, int] = {}  # by Service, in the default namespace
        self._server: ThreadingHTTPServer | None = None

    def load(self, service: str, rate: int) -> None:
        if rate or service not in self._rates:
            self._api.get(f"/api/v1/namespaces/default/services/{service}")
        self._rates = self._rates | {service: rate}  # a new dict, since requests read it meanwhile
        if self._server is None:
            self._server = self._listen()
            threading.Thread(target=self._server.serve_forever, daemon=True).start()
            self._register(self._server.server_port)

    def stop(self) -> None:
        if self._server is not None:
            self._server.shutdown()
            self._server.server_close()

    def _listen(self) -> ThreadingHTTPServer:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                status, document = answer(self.path)
                body = json.dumps(document).encode()
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_: object) -> None:
                pass

        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self._plane.cert, self._plane.key)
        server = ThreadingHTTPServer((HOST, 0), Handler)
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        return server

    def _register(self, port: int) -> None:
        name = "metrics-server"
        service = {"metadata": {"name": name}, "spec": {"type": "ExternalName", "externalName": HOST}}
        self._api.call("POST", "/api/v1/namespaces/kube-system/services", service)
        spec = {
            "group": GROUP,
            "version": VERSION,
            "service": {"namespace": "kube-system", "name": name, "port": port},
            "insecureSkipTLSVerify": True,  # the borrowed certificate does not name the Service
            "groupPriorityMinimum": 100,
            "versionPriority": 100,
        }
        registration = {"metadata": {"name": f"{VERSION}.{GROUP}"}, "spec": spec}
        self._api.call("POST", "/apis/apiregistration.k8s.io/v1/apiservices", registration)
        self._plane.wait_for("the metrics API", lambda: self._api.get(ROOT))

    def _answer(self, target: str) -> tuple[int, Json]:
        url, header = urlsplit(target), {"apiVersion": f"{GROUP}/{VERSION}", "metadata": {}}
        if url.path == ROOT:
            resources = [
                {"name": name, "kind": kind, "namespaced": name == "pods", "verbs": ["get", "list"]}
                for name, kind in KINDS.items()
            ]
            listing = {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": header["apiVersion"]}
            return 200, listing | {"resources": resources}
        route = ROUTE.fullmatch(url.path)
        if route is None:
            return _not_found("the server could not find the requested resource")
        collection, resource, name = route.groups()
        try:
            subjects = self._api.get(f"/api/v1{collection}?{url.query}")["items"]  # applies the selectors
        except ApiError as error:
            return error.status, {"message": str(error)}
        items = self._pods(subjects) if resource == "pods" else self._nodes(subjects)
        if name is None:
            return 200, header | {"kind": f"{KINDS[resource]}List", "items": items}
        for item in items:
            if item["metadata"]["name"] == name:
                return 200, item
        return _not_found(f'{resource[:-1]} "{name}" not found')

    def _pods(self, pods: list[Json]) -> list[Json]:
        shares, items = self._shares(), []
        for pod in pods:
            if pod["status"]["phase"] == "Running":
                used = [
                    {"name": name, "usage": _usage([cpu])} for name, cpu in millicores(pod, shares).items()
                ]
                items.append(_sample(KINDS["pods"], pod) | {"containers": used})
        return items

    def _nodes(self, nodes: list[Json]) -> list[Json]:
        shares = self._shares()
        used: dict[str, list[int]] = {}
        for pod in self._api.get("/api/v1/pods?fieldSelector=status.phase%3DRunning")["items"]:
            used.setdefault(pod["spec"]["nodeName"], []).extend(millicores(pod, shares).values())
        return [
            _sample(KINDS["nodes"], node) | {"usage": _usage(used.get(node["metadata"]["name"], []))}
            for node in nodes
        ]

    def _shares(self) -> Shares:
        shares: Shares = {}
        for endpoints in self._api.get("/api/v1/namespaces/default/endpoints")["items"]:
            rate = self._rates.get(endpoints["metadata"]["name"], 0)
            addresses = [a for subset in endpoints.get("subsets", []) for a in subset.get("addresses", [])]
            ready = {address["targetRef"]["uid"] for address in addresses if "targetRef" in address}
            for uid in ready:
                shares[uid] = shares.get(uid, 0) + Fraction(rate, len(ready))
        return shares
