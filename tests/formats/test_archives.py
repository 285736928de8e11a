from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.classes import submissions_in, tar_of
from tests.exercises.gold.checks import zip_of
from webapp.formats import archives
from webapp.formats.problems import Refusal


def contents(data):
    def read(file):
        try:
            return file.read()
        except Refusal as refusal:
            return str(refusal)

    return {file.name: read(file) for each in submissions_in(data, "late files") for file in each.handed_in.values()}


def test_litter_and_folders_are_left_out():
    litter = ["__MACOSX/._a.csv", "zoë/.DS_Store", "zoë/", "Thumbs.db", ".git/HEAD"]
    data = zip_of({"zoë/a.csv": "A", "./b.csv": "B", **dict.fromkeys(litter, "")})
    assert contents(data) == {"class.zip/./b.csv": b"B", "class.zip/zoë/a.csv": b"A"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: dict.fromkeys(map(str, range(1_001)), ""), "at most 1,000 files"),
        (lambda: {f".{number}": "" for number in range(50_001)}, "at most 50,000 entries"),
        (lambda: dict.fromkeys("abc", bytes(34 * 2**20)), "at most 100 MB once unpacked"),
    ],
)
@pytest.mark.sample(1)
def test_a_zip_past_a_limit_is_refused_before_anything_is_unpacked(files, cause):
    with pytest.raises(Refusal, match=cause):
        submissions_in(zip_of(files()))


def test_one_bad_entry_leaves_the_others_readable():
    data = zip_of({"a": "AAAA", "b": "BBBB"}, ZIP_STORED).replace(b"AAAA", b"AxAA")
    assert contents(data) == {"class.zip/a": "This file is damaged inside its ZIP.", "class.zip/b": b"BBBB"}
    assert "unusual way" in contents(zip_of({"a": "A"}, ZIP_BZIP2))["class.zip/a"]
    assert "damaged or incomplete" in contents(data[:60])["class.zip"]
    assert "holds no files" in contents(zip_of({}))["class.zip"]


def test_an_entry_that_understates_its_size_is_not_unpacked_past_it():
    data = zip_of({"a": bytes(1_000_000)}).replace((1_000_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    assert contents(data) == {"class.zip/a": "This file is damaged inside its ZIP."}


@given(st.lists(st.tuples(st.integers(4, 200), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_gives_files_or_a_refusal(changes):
    data = bytearray(zip_of({"a.csv": "0,false\n" * 9, "b.csv": "B"}))
    for at, byte in changes:
        data[at] = byte
    try:
        assert contents(bytes(data))
    except Refusal as refusal:
        assert "at most" in str(refusal)  # noqa: PT017


@pytest.mark.parametrize("mode", ["w", "w:gz"])
def test_a_tar_archive_opens_like_a_zip(mode):
    files = {"./ann/out.csv": "1", "../../José/out.csv": "22", "ann/._out.csv": "x", "ann/.git/config": "x"}
    folder = archives.opened("class.tar.gz", tar_of(files, mode))
    assert {path: file.read() for path, file in folder.files.items()} == {"ann/out.csv": b"1", "José/out.csv": b"22"}


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("MAX_UNPACKED_BYTES", 20_000, "once unpacked"), ("MAX_ENTRIES", 2, "entries")],
)
def test_a_tar_archive_has_the_limits_of_a_zip(monkeypatch, limit, value, words):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(Refusal, match=words):
        submissions_in(tar_of(dict.fromkeys("abc", bytes(10_000))), name="class.tgz")


@pytest.mark.parametrize(("mode", "length"), [("w:gz", 30), ("w:gz", -20), ("w", 1_024), ("w", 1_100)])
def test_a_tar_archive_that_is_cut_short_loses_nobody_in_silence(mode, length):
    with pytest.raises(archives.Damaged):
        archives.opened("class.tar.gz", tar_of({"ann/out.csv": "1", "bo/out.csv": "2"}, mode)[:length])
