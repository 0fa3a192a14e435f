import gzip
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]

TEXT_SUFFIXES = (".css", ".js", ".svg")

compress = lru_cache(maxsize=128)(gzip.compress)


class StaticFilesMiddleware(ServeStaticMiddleware):
    """Serves static files from where they lie, and compresses them with no collectstatic step.

    Django's GZipMiddleware cannot do it: it packs each chunk of an asynchronous response as a
    separate gzip member, and browsers read only the first.
    """

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = await super().__call__(request)
        is_text_file = request.path.startswith(self.static_prefix) and request.path.endswith(TEXT_SUFFIXES)
        if not (is_text_file and isinstance(response, FileResponse)):
            return response
        response["Vary"] = "Accept-Encoding"
        is_whole = request.method == "GET" and response.status_code == HTTPStatus.OK
        if is_whole and "gzip" in request.headers.get("Accept-Encoding", ""):
            return await compressed(response)
        return response


async def compressed(response: FileResponse) -> HttpResponse:
    body = compress(b"".join([chunk async for chunk in response]))
    headers = {**response.headers, "Content-Encoding": "gzip", "Content-Length": str(len(body))}
    return HttpResponse(body, headers=headers)


def private_by_default(get_response: Handler) -> Handler:
    """Keep pages out of shared caches, since each shows what one viewer may know.

    Being synchronous and innermost, this also makes Django run the middleware above it in one
    thread, instead of switching threads for each of their hooks.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
