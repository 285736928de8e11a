"""Describes the events of a Go Fish game in sentences."""

from webapp.formats.words import count, listing
from webapp.simulations.go_fish.cards import Ask, Card, Refill, plural

NAMES = ("You", "Otter", "Heron", "Pike")
_PLAYER_VERBS = "ask", "get", "draw", "have", "are"
_COMPUTER_VERBS = "asks", "gets", "draws", "has", "is"


def describe_event(event: Ask | Refill | None, drawn: Card | None) -> str:
    """Describe an event, or the deal if it is None. `drawn` is the card drawn, if the player may see it."""
    if event is None:
        return "The cards are dealt."
    seat = event.seat if isinstance(event, Refill) else event.asker
    who, card = NAMES[seat], f"the {drawn.name}" if drawn else "a card"
    asks, gets, draws, has, is_ = _COMPUTER_VERBS if seat else _PLAYER_VERBS
    if isinstance(event, Refill):
        return f"{who} {has} no cards, and {draws} {card}." if event.drew else f"{who} {has} no cards, and {is_} out."
    words = f"{who} {asks} {NAMES[event.asked] if event.asked else 'you'} for {plural(event.rank)}"
    if event.handed_over:
        words += f", and {gets} {count(event.handed_over, 'card')}."
    elif event.was_lucky:
        words += f". Go fish! {who} {draws} {card if drawn else 'one'}, and may ask again."
    elif event.drew:
        words += f". Go fish! {who} {draws} {card}."
    else:
        words += ". None, and the stock is empty."
    return words + (f" That makes a book of {listing([plural(rank) for rank in event.books])}!" if event.books else "")


def status_during_replay(event: Ask | Refill | None, own_books: int, stock: int) -> str:
    """Return the status line to show while the page replays an event that is not the latest."""
    whose = "Your question" if event is None or not event[0] else f"{NAMES[event[0]]} plays"
    return f"{whose}. You have {count(own_books, 'book')}, and the stock has {count(stock, 'card')}."
