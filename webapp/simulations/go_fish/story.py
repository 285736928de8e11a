"""Describes the events of a Go Fish game in sentences."""

from webapp.formats.words import count, listing
from webapp.simulations.go_fish.cards import Ask, Card, Refill, Seat, plural

NAMES = ("You", "Otter", "Heron", "Pike")


def describe_event(event: Ask | Refill | None, drawn: Card | None) -> str:
    """Describe an event, or the deal if it is None. `drawn` is the card drawn, if the player may see it."""
    if event is None:
        return "The cards are dealt."
    card = f"the {drawn.name}" if drawn else "a card"
    if isinstance(event, Refill):
        start = _name_and_verb(event.seat, "have", "has") + " no cards, and"
        return (
            f"{start} {_conjugate(event.seat, 'draw')} {card}."
            if event.drew
            else f"{start} {'is' if event.seat else 'are'} out."
        )
    asked = NAMES[event.asked] if event.asked else "you"
    words = f"{_name_and_verb(event.asker, 'ask')} {asked} for {plural(event.rank)}"
    if event.handed_over:
        words += f", and {_conjugate(event.asker, 'get')} {count(event.handed_over, 'card')}."
    elif event.was_lucky:
        words += f". Go fish! {_name_and_verb(event.asker, 'draw')} {card if drawn else 'one'}, and may ask again."
    else:
        words += (
            f". Go fish! {_name_and_verb(event.asker, 'draw')} {card}."
            if event.drew
            else ". None, and the stock is empty."
        )
    return words + (f" That makes a book of {listing([plural(rank) for rank in event.books])}!" if event.books else "")


def _conjugate(seat: Seat, verb: str, third_person: str = "") -> str:
    """Return the form of a verb for a seat: "ask" for the human player, and "asks" for a computer player."""
    return (third_person or f"{verb}s") if seat else verb


def _name_and_verb(seat: Seat, verb: str, third_person: str = "") -> str:
    """Return a seat's name followed by the right form of the verb, such as "You ask" or "Otter asks"."""
    return f"{NAMES[seat]} {_conjugate(seat, verb, third_person)}"


def status_during_replay(event: Ask | Refill | None, own_books: int, stock: int) -> str:
    """Return the status line to show while the page replays an event that is not the latest."""
    whose = "Your question" if event is None or not event[0] else f"{NAMES[event[0]]} plays"
    return f"{whose}. You have {count(own_books, 'book')}, and the stock has {count(stock, 'card')}."
