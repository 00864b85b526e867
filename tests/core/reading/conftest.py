import pytest


@pytest.fixture
def load(warehouse, tmp_path):
    """Save text or bytes as a file, and read it."""

    def save_and_read(content, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return warehouse.read(path, **options)

    return save_and_read
