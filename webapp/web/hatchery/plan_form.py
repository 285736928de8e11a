"""The form for one quarter's plan. It only carries the typed text; `make_plan` validates it."""

from typing import Any
from urllib.parse import urlencode

from wtforms import FieldList, Form, FormField, StringField

from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import MAX_SPECIES, MAX_TECHNICIANS, Config
from webapp.simulations.hatchery.plan import Plan, Technician, make_plan, unused_name


class _TechnicianForm(Form):
    name = StringField()
    specialty = StringField()


class _PlanForm(Form):
    technicians = FieldList(FormField(_TechnicianForm), max_entries=MAX_TECHNICIANS)
    sell = FieldList(StringField(), max_entries=MAX_SPECIES)
    supplier = StringField()


class Draft:
    """A plan as it is typed in the form. It may be invalid."""

    def __init__(self, config: Config, technicians: list[dict[str, str]], sell: list[str], supplier: str) -> None:
        self.config, self.technicians, self.supplier = config, technicians, supplier
        self.sell = {each.name: "" for each in config.species}
        self.sell |= dict(zip(self.sell, sell, strict=False))

    @classmethod
    def from_plan(cls, config: Config, plan: Plan | None) -> "Draft":
        """Make a draft from a plan. Without a plan, the draft has the smallest allowed staff and no sales."""
        if plan is None:
            draft = cls(config, [], [], config.suppliers[0].name)
            for _ in range(config.staff.fewest):
                draft.hire()
            return draft
        sell = [str(plan.sell.get(each.name, "")) for each in config.species]
        return cls(config, [each.model_dump() for each in plan.technicians], sell, plan.supplier)

    @classmethod
    def from_form(cls, config: Config, fields: Any) -> "Draft":
        """Make a draft from the submitted form fields."""
        form = _PlanForm(fields).data
        staff = [{"name": each["name"] or "", "specialty": each["specialty"] or ""} for each in form["technicians"]]
        return cls(config, staff, [typed or "" for typed in form["sell"]], form["supplier"] or "")

    def as_query(self) -> str:
        """Encode the draft's form fields as a URL query string."""
        staff = {f"technicians-{n}-{key}": each[key] for n, each in enumerate(self.technicians) for key in each}
        sell = {f"sell-{n}": typed for n, typed in enumerate(self.sell.values())}
        return urlencode(staff | sell | {"supplier": self.supplier})

    def hire(self) -> None:
        """Add a technician with an unused name. Raise a Refusal if the staff is full."""
        if len(self.technicians) >= self.config.staff.most:
            raise Refusal.because(f"The hatchery has room for at most {self.config.staff.most} technicians.")
        self.technicians.append({"name": unused_name([each["name"] for each in self.technicians]), "specialty": ""})

    def let_go(self, index: int) -> None:
        """Remove the technician at `index`. Raise a Refusal if the staff would be too small."""
        if len(self.technicians) <= self.config.staff.fewest:
            raise Refusal.because(f"The hatchery needs a staff of at least {self.config.staff.fewest}.")
        del self.technicians[index : index + 1]

    def plan(self) -> Plan:
        """Validate the draft and return it as a plan, or raise a Refusal."""
        sell = {name: typed.strip() or 0 for name, typed in self.sell.items()}
        return make_plan(self.config, {"technicians": self.technicians, "sell": sell, "supplier": self.supplier})

    def staff(self) -> tuple[Technician, ...]:
        """Return the draft's technicians, or none if they are invalid. The other fields may be invalid."""
        try:
            return Draft(self.config, self.technicians, [], self.config.suppliers[0].name).plan().technicians
        except Refusal:
            return ()
