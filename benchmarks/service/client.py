"""A load client that is light enough to share two cores with the server."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    """Under /api/v1, unless it is the admin's or /readyz."""
    token: str | None = None
    body: Any = None
    headers: tuple[tuple[str, str], ...] = ()

    def parts(self) -> tuple[str, str, bytes | None, dict[str, str]]:
        """The method, the path, the body and the headers."""
        headers = {"Content-Type": "application/json", **dict(self.headers)}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        path = self.path if self.path.startswith(("/admin", "/readyz")) else f"/api/v1{self.path}"
        body = None if self.body is None else json.dumps(self.body).encode()
        return self.method, path, body, headers

    def as_bytes(self) -> bytes:
        method, path, body, headers = self.parts()
        headers |= {"Host": "127.0.0.1", "Content-Length": str(len(body or b""))}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {headers[name]}" for name in headers)]
        return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


class Answer(NamedTuple):
    status: int
    content: bytes
    etag: str | None
    seconds: float

    @property
    def json(self) -> Any:
        return json.loads(self.content)


class Client:
    """One kept-alive connection to a loopback port."""

    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def send(self, call: Call) -> Answer:
        parts, started = call.parts(), time.perf_counter()
        self.connection.request(*parts)
        response = self.connection.getresponse()
        content = response.read()
        seconds = time.perf_counter() - started
        return Answer(response.status, content, response.getheader("ETag"), seconds)


def each_client(port: int, clients: int, work: Callable[[Client, int], Iterable[T]]) -> list[T]:
    """Run `work(client, number)` on that many connections at once, and gather what it gives."""

    def run(number: int) -> list[T]:
        client = Client(port)
        try:
            return list(work(client, number))
        finally:
            client.connection.close()

    with ThreadPoolExecutor(clients) as threads:
        return [result for results in threads.map(run, range(clients)) for result in results]


def send_all(port: int, calls: Sequence[Call], status: int, clients: int = 4) -> list[Answer]:
    """The answers, in the calls' order. Any status but the expected one stops the benchmark."""

    def work(client: Client, number: int) -> list[tuple[int, Answer]]:
        return [(index, client.send(calls[index])) for index in range(number, len(calls), clients)]

    answers = [answer for _, answer in sorted(each_client(port, clients, work))]
    for call, answer in zip(calls, answers, strict=True):
        if answer.status != status:
            raise RuntimeError(
                f"{call.method} {call.path}: {answer.status} {answer.content[:300]!r}"
            )
    return answers


def percentile_ms(answers: Sequence[Answer], percent: int) -> float:
    return 1000 * sorted(answer.seconds for answer in answers)[len(answers) * percent // 100]
