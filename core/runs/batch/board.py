"""The office's table between batches: a row for each folder, and no client in two rows."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from core.base.paths import DataFolder
from core.runs.batch.discovery import client_folders
from core.runs.batch.records import Records
from core.runs.batch.rows import Row
from core.store.exports import Exports
from core.store.folders import ClientFolders, folder_name
from core.store.register import Entry, Register


class Board:
    def __init__(self, data: DataFolder, root: Path, out: Path | None = None) -> None:
        """Raises `JupanError` if `root` has no client folders."""
        self._records, self._folders, self._register = Records(data), ClientFolders(data), Register(data)
        self._exports = Exports(data)
        folders = client_folders(root, out)
        kept = self._records.rows(folders)
        self.rows = {folder: kept.get(folder) or Row(folder=folder_name(folder)) for folder in folders}

    def register(self) -> None:
        """Stores the folders, so that from now on files that name no company are known by their folder."""
        self._folders.add(self.rows)

    def put(self, folder: Path, row: Row) -> None:
        self._records.save(folder, row)
        self.rows[folder] = row

    def change(self, folder: Path, **fields: object) -> None:
        self.put(folder, self.rows[folder].model_copy(update=fields))

    def untouched_drafts(self) -> list[Path]:
        """The unsigned reports that are no newer than their rows, which were saved just after them."""
        drafts = []
        for folder, row in self.rows.items():
            if row.report and not row.is_signed:
                with suppress(OSError):
                    if Path(row.report).stat().st_mtime_ns <= self._records.saved_at(folder):
                        drafts.append(Path(row.report))
        return drafts

    def part_namesakes(self) -> list[Path]:
        """Withdraws the results of folders that were taken for one client, and returns those folders."""
        by_client: dict[str, list[Path]] = defaultdict(list)
        for folder, row in self.rows.items():
            if row.client_id:
                by_client[row.client_id].append(folder)
        owners, entries, withdrawn = self._folders.owners(), self._register.entries(), []
        for client, all_folders in by_client.items():
            # Folders that show the client's own number are that client, however many they are.
            entry = entries.get(client, Entry(id=client))
            folders = [f for f in all_folders if not entry.numbers_match(self.rows[f].identity)]
            owner = owners.get(client, all_folders[0])
            if len(all_folders) > 1 and (client not in owners or owner not in all_folders):
                owner = next((folder for folder in all_folders if folder not in folders), None)
                self._folders.assign({client: owner})
            if owner is None or len(all_folders) > 1:
                withdrawn += [folder for folder in folders if folder != owner]
        for folder in withdrawn:
            if report := self.rows[folder].report:
                with suppress(OSError):  # it is written anew in a moment
                    self._exports.remove_draft(Path(report))
            self.put(folder, Row(folder=folder_name(folder)))
        return withdrawn

    def settle(self) -> None:
        """Assigns each folder the client that its files turned out to be, once all have been read."""
        named = {folder: (row.client_id, row.identity) for folder, row in self.rows.items() if row.client_id}
        self._folders.assign({client: folder for folder, (client, _) in named.items()})
        self._register.teach(named.values())
