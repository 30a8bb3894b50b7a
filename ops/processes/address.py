"""The address that the web server listens on."""

import errno
import ipaddress
import os
import socket
import sys
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import Self

from config import environment as env


@dataclass(frozen=True)
class Address:
    host: str
    ip: str
    port: int

    @classmethod
    def claim(cls, host: str, port: int) -> Self:
        """Stop with one line unless we can listen here.

        Granian would not notice another copy of itself, and would share the port's requests.
        """
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            family, *_, place = min(found, key=lambda option: option[0] != socket.AF_INET)
            socket.create_server(place, family=family).close()
        except (socket.gaierror, UnicodeError):
            sys.exit(f"Cannot listen on {host!r}: no address has that name. Check --host.")
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                sys.exit(f"Port {port} is in use. Stop what is using it, or pass another --port.")
            sys.exit(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.")
        return cls(host, str(place[0]), port)

    @property
    def is_everywhere(self) -> bool:
        return ipaddress.ip_address(self.ip).is_unspecified

    @property
    def name(self) -> str:
        """The host as a URL has it."""
        host = self._reachable_ip if self.is_everywhere else self.host
        return f"[{host}]" if ":" in host else host

    def allow(self) -> None:
        """Answer to the name that we listen on, unless ALLOWED_HOSTS says otherwise."""
        if not env.text("ALLOWED_HOSTS"):
            named = f"{env.LOCAL_HOSTS},{self.name},{self.ip if ':' not in self.ip else ''}"
            os.environ["ALLOWED_HOSTS"] = "*" if self.is_everywhere else named

    def answers(self) -> bool:
        connection = HTTPConnection(self._reachable_ip, self.port, timeout=5)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()

    @property
    def _reachable_ip(self) -> str:
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.ip, self.ip)
