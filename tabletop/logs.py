import logging
import re

TOKEN_IN_PATH = re.compile(r"(?<=/)[\w-]{16,}")


class HideTokens(logging.Filter):
    """Django names the path of a failed request, and a link's path is as good as a password."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = TOKEN_IN_PATH.sub("[hidden]", record.getMessage()), ()
        return True
