"""Running steps a second time with the dice that they rolled the first time."""

from critcore.engine.state import Request
from critcore.engine.supply import Supply
from critcore.record import Json


class Replay(Supply):
    """Earlier dice, each where it was rolled or else for the next like die of its name; then another supply.

    An entry without `dice` is an answer, which fits any request of its name.
    """

    def __init__(self, earlier: list[Json], rest: Supply) -> None:
        super().__init__()
        self.left = list(earlier)
        self.used = rest.used
        self._rest = rest

    def take(self, request: Request, key: str) -> int | str | None:
        dice = str(request.dice) if request.dice else None
        alike = [one for one in self.left if one["name"] == request.name and one.get("dice", dice) == dice]
        if not alike:
            return self._rest.take(request, key)
        die = next((one for one in alike if one.get("key") == key), alike[0])
        once = Supply({key: die["value"]})
        value = once.take(request, key)
        if value is not None:
            self.left.remove(die)
            self.used.append(once.used[0] | {"key": die.get("key", key)})
        return value
