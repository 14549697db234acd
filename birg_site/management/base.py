from argparse import ArgumentParser

from django.core.management import BaseCommand


class PlainCommand(BaseCommand):
    """A command for players and hosts, whose help leaves out Django's own options."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }


class DiceCommand(PlainCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("expression", nargs="+", help="such as 'move 2d6+2d8 vs 2d6'")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
