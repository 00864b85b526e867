import shutil

import pytest

from sqlmine.app.jobs.leftovers import Journal, journal_in
from sqlmine.core.writing import folders


@pytest.mark.parametrize("name", ["project", "moved"])
def test_a_half_swapped_folder_is_put_back(tmp_path, name):
    home = tmp_path / "project"
    (home / "state").mkdir(parents=True)
    (home / "out").mkdir()
    (home / "out" / "old").touch()
    (home / ".sqlmine-0123456789ab-other.part").touch()
    (home / "out").rename(Journal(home / "state").aside(home / "out"))
    home = home.rename(tmp_path / name)
    with journal_in(home / "state"):
        assert (home / "out" / "old").exists()
    assert [path.name for path in home.glob(".*")] == [".sqlmine-0123456789ab-other.part"]


@pytest.mark.parametrize("in_one_step", [True, False])
def test_a_folder_is_swapped(tmp_path, monkeypatch, in_one_step):
    if not in_one_step:
        monkeypatch.setattr(folders, "_exchange", lambda *_: False)
    for name in ("new", "out"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.txt").touch()
    folders.swap_folder(tmp_path / "new", tmp_path / "out", tmp_path / "aside")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["new.txt", "out"]


def test_a_copy_of_a_project_leaves_the_originals_staging_alone(tmp_path):
    home = tmp_path / "project"
    (home / "state").mkdir(parents=True)
    with journal_in(home / "state") as journal:
        staged = [journal.staging(folder / "a.csv") for folder in (home, tmp_path)]
        for file in staged:
            file.touch()
        copy = shutil.copytree(home, tmp_path / "copy")
        with journal_in(copy / "state"):
            assert all(file.exists() for file in staged)
            assert not list(copy.glob(".sqlmine-*"))
