"""Read a connection URL without ever repeating its secrets."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from evalsql.errors import EvalSQLError

_SECRET_OPTION = re.compile(r"pass|pwd|secret|token|key", re.IGNORECASE)
_SWITCHES: dict[str, object] = {"true": True, "false": False}


@dataclass(frozen=True, repr=False)
class URL:
    user: str | None
    password: str | None
    host: str | None
    port: int | None
    path: str
    options: dict[str, Any]

    @property
    def typed_options(self) -> dict[str, Any]:
        """The options for a driver that takes numbers and booleans, to which the text "false" would be true."""
        return {name: _typed(name, text) for name, text in self.options.items()}

    def settings(self, *place: str, user: str | None = "user", password: str | None = "password") -> dict[str, Any]:
        """What the URL gives, and its options. `place` has the driver's names for the host, port and path's parts."""
        values = [self.user, self.password, self.host, self.port, *self.path.split("/", len(place) - 3)]
        named = zip([user, password, *place], values, strict=False)
        return {name: value for name, value in named if name and value} | self.typed_options

    def hide_secrets(self, message: str) -> str:
        secrets = [self.password, *(text for name, text in self.options.items() if _is_secret(name, text))]
        for secret in filter(None, secrets):
            message = message.replace(secret, "***").replace(quote(secret, safe=""), "***")
        return message


def parse_url(text: str) -> URL:
    try:
        parts = urlsplit(text)
        # A bare / ? or # in a password ends the address early, and the rest would be sent on as a host or a path.
        if "@" not in parts.path + parts.query and not parts.fragment:
            user, password, host = (part and unquote(part) for part in (parts.username, parts.password, parts.hostname))
            options = dict(parse_qsl(parts.query.replace("+", "%2B"), strict_parsing=True))
            return URL(user, password, host, parts.port, unquote(parts.path).strip("/"), options)
    except ValueError:
        pass  # Its message quotes a piece of the URL, so it must not become the error's context.
    raise EvalSQLError(
        "The connection URL is not of the form scheme://user:password@host:port/database?option=value. "
        "In a name, password or option, write @ / ? # & [ ] as %40 %2F %3F %23 %26 %5B %5D."
    )


def _is_secret(name: str, text: str) -> bool:
    # Switches have such names too, as client_request_mfa_token does.
    return name == "password" or (bool(_SECRET_OPTION.search(name)) and text.lower() not in _SWITCHES)


def _typed(name: str, text: str) -> object:
    if _is_secret(name, text):
        return text
    return int(text) if text.isdecimal() else _SWITCHES.get(text.lower(), text)
