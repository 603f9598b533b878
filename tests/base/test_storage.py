import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, locked, write_atomically


def test_advisor_home_names_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    assert data_folder() == tmp_path
    monkeypatch.setenv("ADVISOR_HOME", "")
    assert data_folder().name == "advisor"


def test_a_write_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_full_disk_leaves_the_file_as_it_was(monkeypatch, tmp_path):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "file"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left") as refusal:
        write_atomically(path, "new")
    assert (refusal.value.faults[0].key, path.read_text(), list(tmp_path.iterdir())) == (str(path), "old", [path])


def test_a_read_only_file_is_not_replaced(monkeypatch, tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions would not stop root
    with pytest.raises(InputError, match="read-only"):
        write_atomically(path, "new")
    assert path.read_text() == "old"


def test_a_lock_that_is_deleted_after_each_use_still_lets_in_one_at_a_time(tmp_path):
    (path := tmp_path / "count").write_text("0")

    def add_one(_):
        with locked(path):
            write_atomically(path, str(int(path.read_text()) + 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(200)))
    assert (path.read_text(), list(tmp_path.iterdir())) == ("200", [path])


def test_the_lock_is_the_same_under_any_name_and_open_to_every_account(tmp_path):
    (link := tmp_path / "link").symlink_to(real := tmp_path / "real")
    with locked(real):
        assert (tmp_path / ".real.lock").stat().st_mode & 0o666 == 0o666
        with pytest.raises(InputError, match="another program"), locked(link, patience=0):
            pass
