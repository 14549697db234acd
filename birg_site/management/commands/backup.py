from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from birg_site.backups import making
from birg_site.management.base import PlainCommand


class Command(PlainCommand):
    help = "Write the database and every upload to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="by default, a new one in the data folder"
        )

    def handle(self, *args: str, **options: Any) -> str:
        if path := options["file"]:
            making.write(path)
        return f"Backed up to {path or making.in_folder('manual')}"
