"""The words by which hatchery programs speak of each thing. They only suggest what a figure is; the sums decide."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple


def _any_of(pattern: str) -> re.Pattern[str]:
    """Compile alternatives that each match at the start of a word, in any letter case."""
    return re.compile(rf"(?<![a-z])(?:{pattern})", re.IGNORECASE)


A_QUARTER = r"q(?:u\w{2,5}r|uartal|tr|rt)?|round|period|turn|season|level|stage|term|phase|cycle|trimest\w*"

TOPICS = {
    "revenue": _any_of(
        r"rev(?:enue|\b)|income|takings|earnings|(?:we|you) earn|proceeds|turnover|receipts|sold"
        r"|(?<!after )(?<!post[ _-])sales\b"
    ),
    "wages": _any_of(
        r"wa?ge?s?\b|pay (?=\d)|pay $|sal[ae]r|payroll|(?:staff|tech\w*|labou?r|workers?|team) (?:cost|pa[iy]"
        r"|bill|earn)"
        r"|pay\b(?= ?[:=])"
    ),
    "fixed_cost": _any_of(r"fix|fx\b|rent|overhead|utilit|premises|(?:standard|base|running|operating) cost"),
    "storage": _any_of(
        r"stor(?:age|ing|e cost|\b)|holding|keeping|upkeep|looking after|wareh\w* (?:\w+ )?(?:cost|fee|charge"
        r"|bill|exp)|warehousing"
    ),
    "restocking": _any_of(
        r"re-?st\w*k|refil|replen|resuppl|vend|supplier|buy|bought|purchas|invoice|top(?:ped|ping)?[ -]up|procur"
        r"|fill|deliver|shopping"
    ),
}
A_COST = _any_of(r"cost|pa(?:y|id)|fee\b|charge|bill|spen[dt]|price|total|expens")
ALL_COSTS = _any_of(r"(?:costs?|expenses|bills|outgoings?|out|spent|paid)\W*$")
A_TOTAL = _any_of(r"total|in all|altogether|together|sum\b|overall")
A_RATE = re.compile(
    r"\s*(?:%|(?:/|per |an? |each ?)\s*(?:w(?:ee)?k|kg|kilo|l\b|lit|unit|g\b)|weekly|each\b|apiece)", re.I
)
A_UNIT = re.compile(
    r"\s*(?:[km]?[gl]s?|kilo\w*|grams?|(?:milli)?lit\w+|d(?:a?ys?)?|w(?:ee)?ks?|staff|tech\w*)\b(?! ?[:=])", re.I
)
A_SHORTAGE = _any_of(r"need|requir|avail|insuff|not enou")
A_STORE = _any_of(r"main|aux|wareh")

CASH = _any_of(
    r"cash(?!ier)|bal(?:ance|anc|\b)|money|funds|bank\b|account\b|budget|capital|wallet|treasur|coffer|kitty"
    r"|purse|savings"
    r"|(?:carried|brought) (?:forward|over)"
)
CASH_AFTER = re.compile(
    r"\s*(?:pounds? |gbp )?(?:left )?(?:in (?:the |your )?(?:bank|account|hand|cash|till)|cash\b(?! ?[:=]))", re.I
)
HAVING = _any_of(
    r"(?:ha(?:ve|s)|holds?|leav\w*|with|down to|up to|now|left|remain\w*)(?: only| just| now| got| you| us)?\W*$"
)
CLOSING = _any_of(r"end(?:s|ed|ing)?\b|clos|finish|final")
NOT_CASH = _any_of(
    r"insuff|not enou|need|requir|spen[dt]|earn|gain|change|flow|cost|paid|from\b|short|made\b|profit|in\W*$|out\W*$"
)

HIRING = _any_of(r"hir(?:e|ing)|add|new\b|recruit|employ\b|take on|join")
DISMISSING = _any_of(
    r"dismiss|fir(?:e|ing)|remov|rm\b|sack|let(?:s|ting)? (?:\w+ )?go|lay off|laid off|leav|delet|bye|boot|kick|drop"
    r"|terminat|releas|quit"
)
STAFF = _any_of(r"tech|staff|member|people|person|worker|employee|team|headcount|crew|hire|helper")
A_NAME = _any_of(
    r"name|nm\b|who\b|whom|called|which (?:tech|one|person|worker)|(?:new|enter) tech\w*\W*$|(?:hire|fire|dismiss)\W*$"
)
SPECIALTY = _any_of(r"spec(?!ies)|expert|best\b|good (?:at|with)|favou?rite|skill|talent")
HIRED = re.compile(
    r"(?i:hired|employed|added|took on|recruited)\W+(?i:technician\W+)?(?P<after>[A-Z]\w+)"
    r"|(?P<before>[A-Z]\w+)\W+(?:(?:has|was|is|been|now) )*(?:hired|joins|joined|employed|added|starts|signed on)\b"
)
NO_NAME = re.compile(
    r"(?i)done|stop|none|no|yes|quit|exit|continue|next|end|skip|nobody|you|success\w*|ok|he|she|they"
    r"|technicians?|[a-z]"
)

HOW_MANY = _any_of(
    r"how m|number (?:of|to)|quantity|qty|amount|change|delta|adjust|\+/-|to (?:add|take on|sell)|order|units"
)
A_CHOICE = _any_of(r"choi[cs]e|choose|select|pick|which|option|species|fish|number|>")
A_LIMIT = _any_of(
    r"dem(?:and|\b)|want|max|most|up to|price|pr\b|need|requir|ha(?:ve|s)\b|hv\b|only|avail|le?ft|remain|buyers|suggest"
    r"|used?\b|us(?:ing|es)|days|labou?r|stock|capacity|would like"
)
SOLD = _any_of(
    r"sold|selled|solded|sell success\w*\W+\w*|took|accepted|made\b|produced|raised|supplied|delivered|shipped"
    r"|actual|ok\b|x(?= ?\d|\s*$)"
)
ORDERED = _any_of(r"ask(?:ed)?|order(?:ed)?|request|sell\b|tr(?:y|ied|ying)|plan")
REFUSED = _any_of(
    r"not enou|insuff|refus|reject|can\W?(?:no)?t|could ?n\W?t|unable|too (?:many|much|few|little)|exceed|sorry"
    r"|fail|denied"
    r"|no sale|not sold|n\W?t (?:enough|fit|have|poss)|not (?:fit|have|poss)|short|lack|skip|oh dear|oops|nope"
    r"|more than"
    r"|out of(?! \d)|no\W+(?:f|salt|time|days|lab|stock|suppl)|over (?:the )?demand|cancel|declin|invalid|infeas|imposs"
    r"|unavail|unfulf|^no$"
)

CANNOT_PAY = _any_of(
    r"(?:can\W?(?:no)?t|can not|could ?n\W?t|could not|unable to|failed to) (?:be )?(?:afford|pa[yi]|rest|refil"
    r"|buy|fill|fin|cover|mee?t|settle)"
    r"|(?:not enou\w*|insuff\w*|no|too little|out of) (?:cash|money|funds)|(?:restock|refill)\w* failed"
)
GIVING_UP = re.compile(rf"{REFUSED.pattern}|game over|\bonly\b", re.IGNORECASE)
BANKRUPT = _any_of(
    r"bank?r[ua]pt|bankcr|bust\b|insolven|broke\b|out of (?:money|cash|business)|liquidat|belly up|gone under"
    r"|game over\W*no"
)
NOT_SO = re.compile(
    r"(?i)(?:\b(?:never|not|without|avoid\w*|if|or|risk)\b|n['’]t\b|\b(?:did|do|have|is|wo)nt\b)[\w ']{0,24}$"
    r"|(?<!oh )\bno (?!(?:you|we|the)\b)[\w ']{0,24}$"
)
SAID_NO = re.compile(r"(?i)\w*\W*(?:false|no|0|none)\b\W*(?:$|,)")
THE_END = _any_of(
    r"final|game over|thank|overall|summary|history|all (?:\d+ )?quarters|simulation (?:is |has )?(?:end|comp|fin|over)"
)

_WORD = re.compile(r"[^\W\d_]+")
_MIN_LETTERS, _MIN_LIKENESS = 4, 0.82  # at 0.8, "lacks" would be a misspelling of "Lakes"


class Mention(NamedTuple):
    """A place in a line where a species, supply or supplier is named."""

    name: str
    start: int
    end: int


class Names:
    """Finds the names of one list in a text: by any word that only one of them has, misspelt too, or by initials."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        words = [(word.lower(), name) for name in names for word in _WORD.findall(name)]
        self._by_word = {word: name for word, name in words if {its for same, its in words if same == word} == {name}}
        self._by_initials = {"".join(word[0] for word in name.upper().split()): name for name in names if " " in name}
        self._name_of = lru_cache(5_000)(self._look_up)

    def find(self, text: str) -> list[Mention]:
        """List the mentions in a text. Several words of one name in a row are one mention."""
        found: list[Mention] = []
        for word, name in self._named_words(text):
            is_same = found and found[-1].name == name and word.start() - found[-1].end <= 1
            found.append(Mention(name, found.pop().start if is_same else word.start(), word.end()))
        return found

    def typed(self, answer: str, first_number: int | None) -> str | None:
        """The name that an answer means: by its words, or by its number or letter in a menu. None if it means none.

        A menu whose `first_number` is not known counts from 1.
        """
        if len(found := {each.name for each in self.find(answer) or self.find(answer.upper())}) == 1:
            return found.pop()
        if answer.isdecimal():
            position = int(answer[:9]) - (first_number != 0)
        else:
            position = ord(answer.lower()[0]) - ord("a") if len(answer) == 1 else -1
        return self.names[position] if 0 <= position < len(self.names) else None

    def _named_words(self, text: str) -> Iterator[tuple[re.Match[str], str]]:
        return ((word, name) for word in _WORD.finditer(text) if (name := self._name_of(word[0])))

    def _look_up(self, word: str) -> str | None:
        """The name that one word stands for, if any."""
        if name := self._by_initials.get(word) or self._by_word.get(word := word.lower()):
            return name
        alike = [known for known in self._by_word if known[0] == word[0] and len(known) > _MIN_LETTERS]
        if len(word) >= _MIN_LETTERS and alike and word != "whole":  # which is no short form of "Wholesaler"
            close = [known for known in alike if known.startswith(word) or word.startswith(known)]
            close = close or get_close_matches(word, alike, 1, _MIN_LIKENESS)
            return self._by_word[close[0]] if close else None
        return None
