"""Small tables for tests of the rules, driven through position files and steps alone."""

from advisor.games import get_game

GAME = get_game("dangerous-planet")


def who(role, at="shuttle", hand="", **more):
    return {"role": role, "at": at, "hand": hand, **more}


def scene(*crew, revealed=("A1-A6",), alert="nothing", catalog="reference", **keys):
    """A table on ``three-trunks`` with tunnel A explored, whose next Alerts do nothing unless told otherwise.

    A member of the crew is a Role's name or a ``who``. Other arguments are keys of the position file.
    """
    document = {"crew": [who(member) if isinstance(member, str) else member for member in crew], **keys}
    document["tunnels"] = {"revealed": list(revealed), **keys.get("tunnels", {})}
    document.setdefault("alerts", {"face_up": [alert, "nothing"]})
    return Scene(GAME.read(document, catalog))


def deal(*crew, seed=1, **options):
    return Scene(GAME.new(seed=seed, crew=crew, catalog="reference", **options))


class Scene:
    """A position, read the way its file shows it."""

    def __init__(self, position):
        self.position, self.file = position, position.document()
        self.pending, self.result = position.pending, position.result
        self.shuttle, self.alerts = self.file["shuttle"], self.file["alerts"]
        self.bugs, self.artifacts = self.file.get("bugs", {}), self.file.get("artifacts", {})
        self.devices, self.skills = self.file.get("devices", {}), self.file.get("skills", {})
        self.turn, self.actions = self.file["turn"], self.file["actions_left"]

    def play(self, steps):
        return Scene(self.position.apply(*steps.split("; ")))

    def moves(self, start=""):
        """What follows ``start`` in each legal step that begins with those words."""
        steps = (f"{step} " for step in self.position.moves())
        return {step.removeprefix(start).strip() for step in steps if step.startswith(f"{start} ".lstrip())}

    def can(self, step):
        return bool(self.moves(step))

    @property
    def verbs(self):
        return {step.split()[0] for step in self.position.moves()}

    def member(self, role):
        (member,) = (member for member in self.file["crew"] if member["role"] == role)
        return member

    def at(self, role):
        return self.member(role)["at"]

    def hand(self, role):
        """The first letters of the Skills, in alphabetical order."""
        return "".join(sorted(skill[0].upper() for skill in self.member(role)["hand"]))

    def tools(self, role):
        return self.member(role)["tools"]

    @property
    def injured(self):
        return {member["role"] for member in self.file["crew"] if member["injured"]}

    @property
    def destroyed_devices(self):
        return set(self.devices.get("destroyed", ()))
