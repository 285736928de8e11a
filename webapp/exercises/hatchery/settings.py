"""What a hatchery's output is judged against, and the answers that a program gets for it."""

from collections.abc import Iterator

from pydantic import BaseModel

from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan


class HatcherySettings(BaseModel, frozen=True):
    """What an output is judged against: the hatchery's config, and the decisions typed in each quarter, if known."""

    config: Config
    plans: list[Plan]

    def __hash__(self) -> int:
        """Hash the answers, as lists and tables have no hash."""
        return hash(tuple(self.answers()))

    def answers(self) -> Iterator[str | int]:
        """Yield the answers that a program reads, in the order that docs/exercises.md promises.

        In these plans, a technician's specialty never changes, and those who were hired last are let go first.
        """
        species, suppliers = [it.name for it in self.config.species], [it.name for it in self.config.suppliers]
        yield len(self.plans)
        staff = 0
        for plan in self.plans:
            yield len(plan.technicians) - staff
            for hired in plan.technicians[staff:]:
                yield hired.name
                yield ["", *species].index(hired.specialty)
            yield from (plan.sell.get(name, 0) for name in species)
            yield suppliers.index(plan.supplier) + 1
            staff = len(plan.technicians)
