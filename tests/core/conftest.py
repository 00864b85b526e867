import jinja2
import pytest

from sqlmine.core import templates


@pytest.fixture
def define_templates(monkeypatch):
    """Adds templates, given by name without `.sql`, to the project's own."""
    environment = templates._environment("duckdb")

    def define(**sources):
        extra = jinja2.DictLoader({f"{name}.sql": text for name, text in sources.items()})
        monkeypatch.setattr(environment, "loader", jinja2.ChoiceLoader([extra, environment.loader]))

    return define
