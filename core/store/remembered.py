"""Keeping the consultant's corrections, and reading a client's files with them.

Mappings, units and columns are kept with the client, and so hold for next month's files. All of it is also
kept under each file's digest: a file may name no company, or be unreadable until it is corrected.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import rtoml
from pydantic import ValidationError

from core.base.files import read_text, write_atomically
from core.base.masking import mask, masked
from core.base.notices import JupanError, Notice, notice, reason_of
from core.base.paths import DataFolder
from core.books.accounts import normalise
from core.books.corrections import CORRECTIONS_FORMAT, Corrections, FileCorrection
from core.books.identity import Identity
from core.importers.choosing import Chosen, choose_company
from core.importers.loading import Books, Loaded, Progress, load_files, read_books
from core.importers.sheets.formats import Choices
from core.store.folders import ClientFolders
from core.store.locks import changing
from core.store.register import Register

_OWN = "file"  # the name under which a file's own record holds it, whatever it is called today
_COMMON_KINDS = {"files.kind_chart", "files.kind_profile"}


@dataclass(frozen=True)
class Reviewed:
    books: Books
    corrections: Corrections  # all that were applied
    company: str | None  # as chosen, now or earlier
    register: Register  # as seen from where the files lie


def read_with_corrections(
    paths: Sequence[Path],
    folder: DataFolder,
    choices: Choices,
    *,
    raise_if_busy: bool = False,
    progress: Progress = lambda fraction, file: None,
) -> Reviewed:
    """`choices.corrections` are new ones. They win over those remembered, and are remembered in turn."""
    files, notices = _with_masked_names(load_files(paths, raise_if_busy=raise_if_busy)), list[Notice]()
    choices = replace(choices, company=masked(choices.company), corrections=masked(choices.corrections))
    known = _of_files(folder, files, notices)
    company, new = choices.company or choices.corrections.company or known.company, choices.corrections

    register = Register(folder, ClientFolders(folder).whereabouts(paths))

    def read(client: str | None) -> tuple[Books, Corrections, Corrections]:
        kept = _load(_client_record(folder, client), notices) if client else Corrections()
        corrections = kept.only_for(file.name for file in files).overlaid(known).overlaid(new)
        books = read_books(files, replace(choices, company=company, corrections=corrections), progress)
        return books, corrections, kept

    expected = register.find(Identity.parse(company)).id if company else None
    books, applied, kept = read(expected)
    chosen = _chosen(books, company)
    whose = (chosen.identity, chosen.profile.legal_form or "") if chosen else None
    client = register.find(*whose).id if whose else None
    if client != expected and (kept != Corrections() or (client and _client_record(folder, client).exists())):
        books, applied, kept = read(client)
    if new != Corrections():
        client = register.enter(*whose).id if whose else None
        _remember(folder, files, new, client, _common_files(books), notices)
    carried = [file for file in kept.files if file in books.digests and file not in known.files | new.files]
    notices += [notice("warning", "files.correction_carried", file=file) for file in carried]
    notices += [notice("info", "files.corrected")] if applied.accounts or applied.files else []
    books.notices += dict.fromkeys(notices)
    books.statements, books.files, books.profile = masked((books.statements, books.files, books.profile))
    books.ledgers = [replace(ledger, company=masked(ledger.company)) for ledger in books.ledgers]
    return Reviewed(books, applied, company, register)


def _with_masked_names(files: Sequence[Loaded]) -> list[Loaded]:
    """Two names that differ only in what is hidden are numbered."""
    named: list[Loaded] = []
    for file in files:
        name = hidden = mask(file.name)
        for number in count(2):
            if hidden == file.name or all(name != other.name for other in named):
                break
            name = f"({number}) {hidden}"
        named.append(replace(file, name=name))
    return named


def _chosen(books: Books, company: str | None) -> Chosen | None:
    try:
        return choose_company(books, company)
    except JupanError:  # whoever goes on to analyse the books asks about it
        return None


def _common_files(books: Books) -> set[str]:
    """An office may give every client the same chart or profile, so such a file is nobody's."""
    return {file.name for file in books.files if file.kinds and set(file.kinds) <= _COMMON_KINDS}


def _of_files(folder: DataFolder, files: Sequence[Loaded], notices: list[Notice]) -> Corrections:
    known = Corrections()
    for file in (file for file in files if file.digest):
        own = _load(_file_record(folder, file), notices)
        known = known.overlaid(own.model_copy(update={"files": {file.name: own.for_file(_OWN)}}))
    return known


def _remember(
    folder: DataFolder,
    files: Sequence[Loaded],
    new: Corrections,
    client: str | None,
    common: set[str],
    notices: list[Notice],
) -> None:
    """Over the records as they are now: another process may have added to them while the files were read."""
    with changing(folder):
        kept = _load(_client_record(folder, client), notices) if client else Corrections()
        known = _of_files(folder, files, notices)
        applied = kept.only_for(file.name for file in files).overlaid(known).overlaid(new)
        for file in (file for file in files if file.digest):
            own = Corrections(
                company=None if file.name in common else applied.company,
                owner=client,
                accounts={} if client or file.name in common else applied.accounts,
                files={_OWN: applied.for_file(file.name)},
            )
            _save(_file_record(folder, file), own, notices)
        if client:
            layouts = {file.name: applied.for_file(file.name) for file in files}
            lasting = {file: FileCorrection(unit=c.unit, columns=c.columns) for file, c in layouts.items()}
            record = Corrections(accounts=applied.accounts, files=kept.files | lasting)
            _save(_client_record(folder, client), Corrections().overlaid(record), notices)


def forget_files(folder: DataFolder, client: str | None, digests: Iterable[str]) -> None:
    """The records of these files, and of all that were corrected as this client's. Raises `OSError`."""
    read = {digest[:32] for digest in digests}
    for path in folder.corrections.glob("*.toml"):
        owner = _load(path, []).owner
        if owner == client if owner else path.stem in read:
            path.unlink(missing_ok=True)


def give_files_to(folder: DataFolder, client: str, digests: Iterable[str]) -> None:
    """So that their records are deleted with this client, and no other."""
    for path in filter(Path.exists, (folder.corrections / f"{digest[:32]}.toml" for digest in digests)):
        _save(path, _load(path, []).model_copy(update={"owner": client}), [])


def _file_record(folder: DataFolder, file: Loaded) -> Path:
    return folder.corrections / f"{file.digest[:32]}.toml"


def _client_record(folder: DataFolder, client_id: str) -> Path:
    return folder.client(client_id) / "corrections.toml"


def _load(path: Path, notices: list[Notice]) -> Corrections:
    try:
        kept = Corrections.model_validate(rtoml.loads(read_text(path))) if path.exists() else Corrections()
    except (OSError, JupanError, rtoml.TomlParsingError, ValidationError) as error:
        notices.append(notice("warning", "files.corrections_unread", file=str(path), reason=reason_of(error)))
        return Corrections()
    # Release 0.1 kept names as they were written, and the books now give them masked.
    kept = masked(kept)
    accounts = {normalise(key) if "*" in key else key: target for key, target in kept.accounts.items()}
    return kept.model_copy(update={"accounts": accounts})


def _save(path: Path, corrections: Corrections, notices: list[Notice]) -> None:
    unread: list[Notice] = []
    _load(path, unread)
    if unread:  # what cannot be read is not overwritten
        return
    text = rtoml.dumps({"format": CORRECTIONS_FORMAT} | corrections.model_dump(exclude_defaults=True))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    except OSError as error:
        notices.append(
            notice("warning", "files.corrections_unsaved", file=str(path), reason=reason_of(error))
        )
