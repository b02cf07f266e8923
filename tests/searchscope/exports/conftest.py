import pytest


@pytest.fixture
def export(client):
    def get(kind, format, **options):
        response = client.get(f"/{kind}/export", query_string={"format": format, **options})
        assert response.headers["Content-Disposition"].startswith("attachment")
        return response.data if format == "png" else response.text

    return get
