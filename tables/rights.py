"""What a seat lets its user do with the characters at its table."""

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import AnonymousUser
from django.db.models import Model

from birg_site.accounts.models import User
from characters.models import Character
from tables.models import Seat


class TableBackend(BaseBackend):
    """`characters` asks for a user's permissions, since it knows nothing of tables."""

    def get_user_permissions(
        self, user_obj: User | AnonymousUser, obj: Model | None = None
    ) -> set[str]:
        if not (isinstance(obj, Character) and isinstance(user_obj, User) and user_obj.is_active):
            return set()
        seat = Seat.at_live_tables().filter(user=user_obj, table__seats__character=obj).first()
        if seat is None:
            return set()
        actions = ["view"]
        # A seat that has moved to a new phone plays a character that it may not own.
        if seat.is_gm or seat.character_id == obj.pk:
            actions.append("change")
        if seat.is_gm:
            actions.append("rule_on")
        return {f"characters.{action}_character" for action in actions}
