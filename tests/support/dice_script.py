"""Scripted dice for a server in another process: a queue of faces in its data folder."""

from django.conf import settings

from rules.dice.rollers import SystemRoller

FILE_NAME = "scripted-dice"


class FileRoller:
    def roll(self, sides):
        script = settings.DATA_DIR / FILE_NAME
        faces = script.read_text().split() if script.exists() else []
        if not faces:
            return SystemRoller().roll(sides)
        script.write_text(" ".join(faces[1:]))
        assert 1 <= int(faces[0]) <= sides, f"The script has {faces[0]} next, for a d{sides}."
        return int(faces[0])
