"""Rows that are made in earnest once, and copied into the database of each later test."""

from datetime import datetime

from django.db import connection
from django.utils import timezone


class Rows:
    """All that these models' tables hold now."""

    def __init__(self, models):
        self._taken = timezone.now()
        found = ((model, model._base_manager.order_by("pk").values_list()) for model in models)
        self._rows = {model: list(rows) for model, rows in found if rows}

    def insert(self, renamed=("", "")):
        """As if they were made just now. `renamed` is a text to replace, and its replacement."""
        age = timezone.now() - self._taken

        def cell(field, value):
            if isinstance(value, datetime):
                value += age
            elif isinstance(value, str):
                value = value.replace(*renamed)
            return field.get_db_prep_save(value, database)

        with connection.cursor() as cursor:
            database, quote = cursor.db, connection.ops.quote_name
            for model, rows in self._rows.items():
                fields = model._meta.concrete_fields
                columns = ", ".join(quote(field.column) for field in fields)
                places = ", ".join("%s" for _ in fields)
                cursor.executemany(
                    f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})",
                    [[cell(*pair) for pair in zip(fields, row, strict=True)] for row in rows],
                )
