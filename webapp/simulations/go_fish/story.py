"""What happens at the table, in words."""

from webapp.formats.words import count, listing
from webapp.simulations.go_fish.cards import Ask, Card, Refill, Seat, plural

NAMES = ("You", "Otter", "Heron", "Pike")


def told(event: Ask | Refill | None, drawn: Card | None) -> str:
    if event is None:
        return "The cards are dealt."
    card = f"the {drawn.name}" if drawn else "a card"
    if isinstance(event, Refill):
        start = _does(event.seat, "have", "has") + " no cards, and"
        return (
            f"{start} {_verb(event.seat, 'draw')} {card}."
            if event.drew
            else f"{start} {'is' if event.seat else 'are'} out."
        )
    asked = NAMES[event.asked] if event.asked else "you"
    words = f"{_does(event.asker, 'ask')} {asked} for {plural(event.rank)}"
    if event.handed_over:
        words += f", and {_verb(event.asker, 'get')} {count(event.handed_over, 'card')}."
    elif event.was_lucky:
        words += f". Go fish! {_does(event.asker, 'draw')} {card if drawn else 'one'}, and may ask again."
    else:
        words += f". Go fish! {_does(event.asker, 'draw')} {card}." if event.drew else ". None, and the stock is empty."
    return words + (f" That makes a book of {listing([plural(rank) for rank in event.books])}!" if event.books else "")


def _verb(seat: Seat, verb: str, other: str = "") -> str:
    return (other or f"{verb}s") if seat else verb


def _does(seat: Seat, verb: str, other: str = "") -> str:
    return f"{NAMES[seat]} {_verb(seat, verb, other)}"


def under_way(event: Ask | Refill | None, own_books: int, stock: int) -> str:
    """The status while an event is shown that is not the latest."""
    whose = "Your question" if event is None or not event[0] else f"{NAMES[event[0]]} plays"
    return f"{whose}. You have {count(own_books, 'book')}, and the stock has {count(stock, 'card')}."
