import errno
import os

import pytest

from snackzoo.support.errors import InputError
from snackzoo.support.files import read_limited, write_atomically


def test_a_file_round_trips_through_new_folders_with_spaces_and_accents(tmp_path):
    path = tmp_path / "mes données" / "été 1" / "a.txt"
    write_atomically(path, "crème")
    assert read_limited(str(path), 6) == "crème".encode()
    assert os.listdir(path.parent) == ["a.txt"]


def test_one_byte_past_the_limit_is_refused(tmp_path):
    write_atomically(tmp_path / "a", b"x" * 1001)
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        read_limited(tmp_path / "a", 1000)


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk_keeps_the_old_file_and_leaves_no_litter(tmp_path, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "a", "old")
    monkeypatch.setattr(os, failing, full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(tmp_path / "a", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600


def test_what_is_not_a_regular_file_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path):
        with pytest.raises(InputError, match="not a regular file"):
            read_limited(path, 10)
        with pytest.raises(InputError, match="not a regular file"):
            write_atomically(path, "x")


@pytest.mark.parametrize("path", [None, 3, "a\0b", "missing.yaml", "x" * 5000])
def test_a_bad_path_is_an_input_error(path):
    with pytest.raises(InputError):
        read_limited(path, 10)
