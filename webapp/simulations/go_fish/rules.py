"""The rules of Go Fish: dealing, asking for a rank, drawing and laying down books."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import index
from typing import Annotated, NamedTuple

from pydantic import BaseModel

from webapp.formats import fields
from webapp.formats.problems import Refusal
from webapp.formats.words import count, listing
from webapp.simulations.chance import Chance
from webapp.simulations.go_fish import story
from webapp.simulations.go_fish.cards import DECK, FACES, Ask, Card, Rank, Refill, Seat, plural
from webapp.simulations.go_fish.players import STRATEGIES, Memory, Strategy
from webapp.simulations.playing import Outcome

PLAYER: Seat = 0


class Settings(BaseModel, frozen=True, extra="forbid"):
    opponents: Annotated[int, fields.number("the number of opponents", 1, 3)] = 2
    level: Annotated[str, fields.choice("their level", tuple(STRATEGIES))] = "easy"


class Snapshot(NamedTuple):
    """What the player can see just after an event, or after the deal."""

    event: Ask | Refill | None
    drawn: Card | None  # only if the player drew it
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    books: tuple[tuple[Rank, ...], ...]
    stock: int


class Game:
    """A game of Go Fish. Between moves, it is always the human player's turn, or the game is over."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self._chance, self._memory = settings, Chance(seed), Memory()
        seats = range(settings.opponents + 1)
        self.stock = self._chance.shuffled(DECK)
        self.hands = [[self.stock.pop() for _ in range(7 if len(seats) <= 3 else 5)] for _ in seats]
        self.books: list[list[Rank]] = [[] for _ in seats]
        for seat in seats:
            self._lay_books(seat)
        self.snapshots: list[Snapshot] = []
        self.latest_move = 0  # the index in `snapshots` of the player's last question
        self._turn, self._out = PLAYER, set[Seat]()
        self._record(None)

    @property
    def winners(self) -> list[Seat]:
        """The seats with the most books when the game is over. The list is empty before that."""
        sizes = [len(books) for books in self.books]
        return [seat for seat, size in enumerate(sizes) if size == max(sizes)] if sum(sizes) == len(FACES) else []

    @property
    def outcome(self) -> Outcome | None:
        """Whether the human player won or lost, or None if the game is not over. A shared first place is a win."""
        return None if not self.winners else "won" if PLAYER in self.winners else "lost"

    def play(self, move: Sequence[int]) -> None:
        """Ask a seat for a rank, given as `[seat, rank]`.

        The computers then play until it is the player's turn again.
        """
        asked, rank = map(index, move)  # a stored move may come from a file
        if not PLAYER < asked < len(self.hands):
            raise Refusal.because("Choose one of the other players to ask.")
        if all(card.rank != rank for card in self.hands[PLAYER]):
            raise Refusal.because(f"You can ask only for a rank that you hold, and you have no {plural(rank)}.")
        self.latest_move = len(self.snapshots)
        self._ask(asked, rank)
        while not self.winners and (self._turn != PLAYER or not self.hands[PLAYER]):
            if self.hands[self._turn]:
                self._ask(*self.choose_question(STRATEGIES[self.settings.level]))
            else:
                self._refill()

    def choose_question(self, strategy: Strategy) -> tuple[Seat, Rank]:
        """Use a strategy to choose a seat and a rank for the player whose turn it is."""
        others = {seat: len(hand) for seat, hand in enumerate(self.hands) if seat != self._turn}
        with_cards = {seat: size for seat, size in others.items() if size}
        return strategy(tuple(self.hands[self._turn]), with_cards or others, self._memory, self._chance)

    def _ask(self, asked: Seat, rank: Rank) -> None:
        """Let the current player ask a seat for a rank, and take those cards or draw one.

        After a miss, the turn passes.
        """
        asker = self._turn
        caught = [card for card in self.hands[asked] if card.rank == rank]
        self.hands[asked] = [card for card in self.hands[asked] if card.rank != rank]
        drawn = self.stock.pop() if not caught and self.stock else None
        self.hands[asker] += [drawn] if drawn else caught
        was_lucky = drawn is not None and drawn.rank == rank
        self._record(Ask(asker, asked, rank, len(caught), drawn is not None, was_lucky, self._lay_books(asker)), drawn)
        if not caught and not was_lucky:
            self._pass_the_turn()

    def _refill(self) -> None:
        """Let the current player, whose hand is empty, draw a card. If the stock is empty, that player is out."""
        if self.stock:
            self.hands[self._turn].append(self.stock.pop())
            self._record(Refill(self._turn, drew=True), self.hands[self._turn][0])
        else:
            self._out.add(self._turn)
            self._record(Refill(self._turn, drew=False))
            self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        """Give the turn to the next player who is not out."""
        self._turn = (self._turn + 1) % len(self.hands)
        if self._turn in self._out:
            self._pass_the_turn()

    def _lay_books(self, seat: Seat) -> tuple[Rank, ...]:
        """Move each set of four equal ranks from a seat's hand to its books, and return those ranks."""
        books = tuple(rank for rank, held in Counter(card.rank for card in self.hands[seat]).items() if held == 4)
        self.hands[seat] = [card for card in self.hands[seat] if card.rank not in books]
        self.books[seat] += books
        return books

    def _record(self, event: Ask | Refill | None, drawn: Card | None = None) -> None:
        """Tell the computer players about an event, and add a snapshot of what the human player sees."""
        if event:
            self._memory.record(event)
        own = drawn if self._turn == PLAYER else None
        sizes, books = tuple(map(len, self.hands)), tuple(map(tuple, self.books))
        self.snapshots.append(Snapshot(event, own, tuple(sorted(self.hands[PLAYER])), sizes, books, len(self.stock)))

    def status(self) -> str:
        """Describe the player's books and the stock, or how the game ended."""
        own = count(len(self.books[PLAYER]), "book")
        if not self.winners:
            return f"Your turn. You have {own}, and the stock has {count(len(self.stock), 'card')}."
        others = listing([story.NAMES[seat] for seat in self.winners if seat != PLAYER])
        if self.outcome == "won":
            return f"Game over: you won with {own}{f', shared with {others}' if others else ''}."
        return f"Game over: you lost, with {own} to {len(self.books[self.winners[0]])} for {others}."

    def history(self) -> Iterator[Sequence[object]]:
        """Yield a header row, and then a table row for the deal and for each event."""
        yield "event", "what_happened", "stock", *[f"books of {name}" for name in story.NAMES[: len(self.hands)]]
        for number, sight in enumerate(self.snapshots):
            yield number, story.describe_event(sight.event, sight.drawn), sight.stock, *map(len, sight.books)
