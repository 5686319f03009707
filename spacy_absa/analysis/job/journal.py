"""The saved progress of a job. SQLite's transactions are what make it safe against a kill or a full disk."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...errors import AbsaError
from ..results.findings import Findings

FORMAT = 2

_APPLICATION = int.from_bytes(b"absa")
_TABLES = {
    "identity": "name TEXT PRIMARY KEY, value TEXT",
    "chunks": "first INTEGER PRIMARY KEY, count INTEGER, marks TEXT, findings BLOB, docs BLOB",
    "published": "digest TEXT",
}


class Chunk(NamedTuple):
    """The results of consecutive rows, which are saved together."""

    findings: list[Findings]
    marks: list[str]  # the `text_mark` of what each row's findings came from
    docs: bytes | None  # a DocBin, if the output needs one
    no_memory: str | None = None  # why the chunk ends before its last text


def text_mark(text: str, max_length: int) -> str:
    """The limit is part of the mark only where it shapes the findings, so a job can go on with another."""
    marked = f"{min(len(text), max_length)} {text}"
    return hashlib.blake2b(marked.encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


def journal_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.job")


class Journal:
    """A job's saved progress, from which an interrupted run resumes."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self._database = database
        self.rows: int = database.execute("SELECT COALESCE(SUM(count), 0) FROM chunks").fetchone()[0]
        self.finished = False

    def claim(self, identity: Mapping[str, str]) -> None:
        """Make sure that the saved rows are of this job. `identity` maps what may change to its digest."""
        saved = dict(self._database.execute("SELECT name, value FROM identity"))
        changed = [name for name in identity if saved.get(name) != identity[name]]
        if changed and self.rows:
            raise AbsaError(
                f"{self.path} holds {self.rows:,} rows of an unfinished job, but {' and '.join(changed)} "
                "changed since. Undo the change to go on, or begin again with --restart."
            )
        with self._database:
            self._database.executemany("REPLACE INTO identity VALUES (?, ?)", identity.items())

    def add(self, chunk: Chunk) -> None:
        findings = zlib.compress(json.dumps(chunk.findings).encode(), 1)
        with self._database:
            self._database.execute(
                "INSERT INTO chunks VALUES (?, ?, ?, ?, ?)",
                (self.rows, len(chunk.findings), " ".join(chunk.marks), findings, chunk.docs),
            )
        self.rows += len(chunk.findings)

    def forget_stale(self, marks: Iterator[str]) -> None:
        """Drop the saved rows from the first chunk on that came from other texts than the input has now."""
        with closing(
            self._database.execute("SELECT first, count, marks FROM chunks ORDER BY first")
        ) as chunks:
            stale = (first for first, count, saved in chunks if saved.split() != list(islice(marks, count)))
            self.rows = next(stale, self.rows)
        with self._database:
            self._database.execute("DELETE FROM chunks WHERE first >= ?", (self.rows,))

    def findings(self) -> Iterator[tuple[str, Findings]]:
        """Each row's mark and findings."""
        for marks, data in self._database.execute("SELECT marks, findings FROM chunks ORDER BY first"):
            yield from zip(marks.split(), json.loads(zlib.decompress(data)), strict=True)

    def docbins(self) -> Iterator[bytes]:
        for (data,) in self._database.execute("SELECT docs FROM chunks ORDER BY first"):
            yield data

    def published(self) -> set[str]:
        return {digest for (digest,) in self._database.execute("SELECT digest FROM published")}

    def publish(self, digest: str) -> None:
        with self._database:
            self._database.execute("INSERT INTO published VALUES (?)", (digest,))


@contextmanager
def open_journal(path: Path, *, restart: bool = False) -> Iterator[Journal]:
    """Lock the journal. It is removed afterwards if the job finished or never got under way."""
    journal = None
    try:
        with closing(sqlite3.connect(path, timeout=1)) as database:
            _prepare(database, path, restart)
            journal = Journal(path, database)
            yield journal
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise AbsaError(f"Another run is working on this output: it holds {path}.") from None
        if error.sqlite_errorcode in {sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT}:
            raise AbsaError(f"{path} is damaged or is not a job's progress. Move it away.") from None
        raise OSError(f"{path}: {error}") from error
    finally:
        if journal is not None and (journal.finished or not journal.rows):
            path.unlink(missing_ok=True)


def _prepare(database: sqlite3.Connection, path: Path, restart: bool) -> None:
    # The system drops this lock when the process dies, so none is ever stale.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    with database:
        database.execute("BEGIN EXCLUSIVE")
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        if tables and database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise AbsaError(f"{path} is not a job's progress. Move it away.")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if tables and not restart:
            if version != FORMAT:
                raise AbsaError(
                    f"{path} has format {version}, and this version of absa-bisyn reads format {FORMAT}. "
                    "Finish the job with the version that began it, or begin again with --restart."
                )
            return
        for name in tables:
            database.execute(f'DROP TABLE "{name}"')
        for name, columns in _TABLES.items():
            database.execute(f"CREATE TABLE {name} ({columns})")
        database.execute(f"PRAGMA application_id = {_APPLICATION}")
        database.execute(f"PRAGMA user_version = {FORMAT}")
