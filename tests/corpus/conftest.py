import pytest
from fixtures.make_assets import make_assets


@pytest.fixture
def write(tmp_path):
    def write(text, name="corpus.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def assets(tmp_path):
    make_assets(tmp_path / "made")
    return tmp_path / "made"
