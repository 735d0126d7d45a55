import pytest

from tests.samples import DATABASES


@pytest.fixture(scope="module", params=DATABASES)
def server(request):
    """Tests in this folder run on both databases."""
    return request.getfixturevalue(f"{request.param}_server")
