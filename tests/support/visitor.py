"""A plain HTTP client with cookies, for tests that need a real server but no browser."""

import re
from dataclasses import dataclass
from email.message import Message
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from urllib3 import encode_multipart_formdata


@dataclass
class Reply:
    status: int
    url: str
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    def __init__(self, server, cookies=None):
        self.base = server.direct_url
        self.cookies = CookieJar() if cookies is None else cookies
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, headers=None):
        return self._send(Request(urljoin(self.base, path), headers=headers or {}))

    def sign_in(self, link):
        """As the page of a sign-in link does by itself."""
        return self.submit(link)

    def submit(self, path, *, to=None, **fields):
        """Load the page at `path`, and post its form back, or to another address."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path).text)[1]
        body = urlencode({**fields, "csrfmiddlewaretoken": token}).encode()
        return self._send(Request(urljoin(self.base, to or path), body))

    def post(self, path, fields=(), headers=None):
        """As htmx does it, from a page that has been loaded."""
        return self._post(path, urlencode(fields).encode(), {"HX-Request": "true", **(headers or {})})

    def upload(self, path, name, content, **fields):
        body, content_type = encode_multipart_formdata({"file": (name, content), **fields})
        return self._post(path, body, {"Content-Type": content_type})

    def _post(self, path, body, headers):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return self._send(Request(urljoin(self.base, path), body, {"X-CSRFToken": token, **headers}))

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    def _send(self, request):
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return Reply(response.status, response.url, response.headers, response.read())
