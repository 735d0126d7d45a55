import json

import httpx
import pytest

from slotsmith_client import Client
from tests.client.proxy import Proxy
from tests.local import local_server
from tests.samples import ADMIN_KEY, QUICK, ROOT, TAG_KEY


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """With keys, and a domain `cafe` that no test changes."""
    with local_server(tmp_path_factory.mktemp("service"), admin_key=ADMIN_KEY, tag_key=TAG_KEY) as running:
        cafe = json.loads((ROOT / "examples/cafe.json").read_text())
        running.http.post("/domains?wait=true", json=cafe | QUICK).raise_for_status()
        yield running


@pytest.fixture(scope="session")
def direct():
    """Ignores the environment's proxies, and spares each test the loading of certificates."""
    with httpx.Client(trust_env=False, verify=False) as http:
        yield http


@pytest.fixture
def client(service, direct):
    return Client(service.url, key=ADMIN_KEY, http=direct)


@pytest.fixture
def proxy(service, direct):
    with Proxy(service.url, direct) as running:
        yield running
