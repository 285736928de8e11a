"""A console as a ledger: for each quarter, what the program decided, what it paid, and its cash."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel

from webapp.exercises.hatchery.reading.amounts_printed import PrintedAmounts
from webapp.exercises.hatchery.reading.orders import Sales

PARTS = "revenue", "wages", "fixed_cost", "storage", "restocking"
SMALL_CHANGE = 1  # the most that is left after buying as much as the cash allows


class Corrections(BaseModel, frozen=True):
    """What a student says that one quarter's figures are, where we have misread them."""

    technicians: int | None = None
    specialists: dict[str, int] = {}  # by species, as are the next two
    refused: dict[str, int] = {}
    sold: dict[str, int] = {}
    supplier: str | None = None
    amounts: dict[str, float] = {}  # by the names in PARTS, and "cash" for the closing cash
    is_bankrupt: bool | None = None


class Amount(NamedTuple):
    """One amount of a student's ledger, and how we know it. One that is not `is_sure` may be a misreading."""

    value: float
    line: int | None = None
    source: Literal["printed", "cash", "corrected"] = "printed"
    is_sure: bool = True


class Decisions(NamedTuple):
    """A quarter's staff and supplier. Each is empty if neither the console nor a plan shows it."""

    staff: dict[str, str | None]  # each technician's specialty: "" for none, and None if it can't be read
    is_staff_sure: bool
    suppliers: list[str]  # of each supply
    supplier_line: int | None


@dataclass(eq=False)
class LedgerQuarter:
    """One quarter as a student's program played it. What the console doesn't show is None or missing."""

    number: int
    line: int
    printed: PrintedAmounts
    decisions: Decisions
    opening: Amount | None
    closing: Amount | None
    bankruptcy_line: int | None
    cannot_restock: bool  # whether it says so
    may_give_up: bool  # whether it refuses something while restocking, or the game ends there too early
    follows_a_shortfall: bool  # whether an earlier quarter did not restock in full, so its stocks are only a guess
    amounts: dict[str, Amount]  # by the names in PARTS
    sales: Sales | None = None
    are_sales_sure: bool = False
    has_costs_of_its_sales: bool = False  # whether a cost of supplies confirms the sales, whatever their revenue
    supplies: float | None = None  # storage and restocking together, if the cash shows only their sum
    adds_up: bool = False  # whether the amounts lead from the opening cash to the closing cash
    has_restocked: bool = False  # whether the closing cash is after the bill

    @property
    def are_sales_far_fetched(self) -> bool:
        """Whether the words say otherwise, and only a round figure confirms the sales, which may be by chance."""
        return bool(self.sales and self.sales.unlikeliness > 1 and not self.has_costs_of_its_sales)

    @property
    def reaches_the_losses(self) -> bool:
        """Whether the program gets as far as the losses and the restocking."""
        return bool(self.has_restocked or self.cannot_restock or self.decisions.supplier_line)

    @property
    def stops_paying(self) -> bool:
        """Whether the program says that there is something that it can't pay."""
        return bool(self.bankruptcy_line or self.cannot_restock)


class Ledger(NamedTuple):
    """All that was read from a console."""

    quarters: list[LedgerQuarter]
    has_a_plan: bool  # whether a plan has supplied what the console doesn't show
    quarters_asked: int | None
    has_only_cash: bool  # whether it shows no sale, and no amount but the cash
    tolerance: float  # by how much two amounts may differ; more than a pound if the cash is printed without pence
