"""The form for one quarter. It only carries what was typed; the plan's own validation reads it."""

from typing import Any
from urllib.parse import urlencode

from wtforms import FieldList, Form, FormField, StringField

from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import MAX_SPECIES, MAX_TECHNICIANS, Config
from webapp.simulations.hatchery.plan import Plan, Technician, fresh_name, make_plan


class _TechnicianForm(Form):
    name = StringField()
    specialty = StringField()


class _PlanForm(Form):
    technicians = FieldList(FormField(_TechnicianForm), max_entries=MAX_TECHNICIANS)
    sell = FieldList(StringField(), max_entries=MAX_SPECIES)
    supplier = StringField()


class Draft:
    """A plan as it stands in the form, valid or not."""

    def __init__(self, config: Config, technicians: list[dict[str, str]], sell: list[str], supplier: str) -> None:
        self.config, self.technicians, self.supplier = config, technicians, supplier
        self.sell = {each.name: "" for each in config.species}
        self.sell |= dict(zip(self.sell, sell, strict=False))

    @classmethod
    def of(cls, config: Config, plan: Plan | None) -> "Draft":
        """With no plan yet, it offers the smallest staff allowed."""
        if plan is None:
            draft = cls(config, [], [], config.suppliers[0].name)
            for _ in range(config.staff.fewest):
                draft.hire()
            return draft
        sell = [str(plan.sell.get(each.name, "")) for each in config.species]
        return cls(config, [each.model_dump() for each in plan.technicians], sell, plan.supplier)

    @classmethod
    def sent(cls, config: Config, fields: Any) -> "Draft":
        form = _PlanForm(fields).data
        staff = [{"name": each["name"] or "", "specialty": each["specialty"] or ""} for each in form["technicians"]]
        return cls(config, staff, [typed or "" for typed in form["sell"]], form["supplier"] or "")

    def as_query(self) -> str:
        """The form's fields, in one string."""
        staff = {f"technicians-{n}-{key}": each[key] for n, each in enumerate(self.technicians) for key in each}
        sell = {f"sell-{n}": typed for n, typed in enumerate(self.sell.values())}
        return urlencode(staff | sell | {"supplier": self.supplier})

    def hire(self) -> None:
        if len(self.technicians) >= self.config.staff.most:
            raise Refusal.because(f"The hatchery has room for at most {self.config.staff.most} technicians.")
        self.technicians.append({"name": fresh_name([each["name"] for each in self.technicians]), "specialty": ""})

    def let_go(self, place: int) -> None:
        if len(self.technicians) <= self.config.staff.fewest:
            raise Refusal.because(f"The hatchery needs a staff of at least {self.config.staff.fewest}.")
        del self.technicians[place : place + 1]

    def plan(self) -> Plan:
        sell = {name: typed.strip() or 0 for name, typed in self.sell.items()}
        return make_plan(self.config, {"technicians": self.technicians, "sell": sell, "supplier": self.supplier})

    def staff(self) -> tuple[Technician, ...]:
        """The technicians if they are valid, whatever else is not."""
        try:
            return Draft(self.config, self.technicians, [], self.config.suppliers[0].name).plan().technicians
        except Refusal:
            return ()
