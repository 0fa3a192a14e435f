import logging
import re

from django.core.exceptions import SuspiciousOperation

from tabletop.outages import is_outage

TOKEN_IN_PATH = re.compile(r"(?<=/)[\w-]{16,}")


class HideTokens(logging.Filter):
    """Django names the path of a failed request, and a link's path is as good as a password."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = TOKEN_IN_PATH.sub("[hidden]", record.getMessage()), ()
        return True


class SpareTracebacks(logging.Filter):
    """An outage or a malformed request is no bug, and a traceback for each would bury the cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, SuspiciousOperation):
            record.exc_info = None
        elif is_outage(error):
            record.msg, record.args, record.exc_info = f"{record.getMessage()}: {error}", (), None
        return True
