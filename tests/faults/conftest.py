import pytest

from tests.faults.pages import sign_in
from tests.support.servers import Riposte


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for the module, which fails if it logs a traceback."""
    server = Riposte(tmp_path_factory.mktemp("data")).start()
    yield server
    server.kill()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def gm(server):
    return sign_in(server)
