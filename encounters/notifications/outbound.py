"""The only requests that the server makes: to push services and to Discord, over https, with no redirect."""

import re
from dataclasses import dataclass
from typing import Any

import requests

TIMEOUT_SECONDS = 10
PUSH_SERVICE = re.compile(
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com"
    r"|[a-z0-9-]+\.(?:push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))/[!-\[\]-~]*"
)
DISCORD_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]+)?/webhooks/[0-9]+/[A-Za-z0-9_-]+"
    r"(?:\?thread_id=[0-9]+)?"
)


class Gone(Exception):
    """The service will never take anything at that address."""


class Rejected(Exception):
    """The service will never take this message."""


@dataclass
class NotNow(Exception):
    """It may work later: after `seconds`, if the service has said."""

    seconds: float | None = None


class Session(requests.Session):
    def request(self, method: Any, url: Any, *arguments: Any, **options: Any) -> requests.Response:
        if not (PUSH_SERVICE.fullmatch(url) or DISCORD_WEBHOOK.fullmatch(url)):
            raise Gone
        try:
            options |= {"allow_redirects": False, "timeout": TIMEOUT_SECONDS}
            response = super().request(method, url, *arguments, **options)
        except requests.RequestException:
            # Its words hold the address, which is a secret.
            raise NotNow from None
        if response.status_code in {401, 403, 404, 410}:
            raise Gone
        if response.status_code == 429:
            raise NotNow(seconds_in(response, "Retry-After"))
        if response.status_code >= 500:
            raise NotNow
        if response.status_code >= 300:
            raise Rejected(response.status_code)
        return response


def seconds_in(response: requests.Response, header: str) -> float | None:
    seconds = response.headers.get(header, "")
    return float(seconds) if re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", seconds) else None
