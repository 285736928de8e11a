"""Edits that add a forgotten statement, built from the program's own names."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from webapp.repair.edit import Edit
from webapp.repair.edits.languages import LOOPS
from webapp.repair.edits.layout import Gap, gaps_of, statements_of
from webapp.repair.edits.program import VALUES
from webapp.repair.edits.source import Node
from webapp.repair.edits.stock import NUMERIC, Stock, counters
from webapp.repair.edits.system import parameters_of

Offers = Iterator[tuple[float, str]]  # statements, each after its cost


def additions(stock: Stock) -> Iterator[Edit]:
    """Add a reset, an update, a call or a jump at the start or the end of a block, or before a loop."""
    source = stock.source
    writes = [node.parts[0] for node in source.all("assignment", "update_expression") if node.parts]
    writes += [node for node in source.all("variable_declarator") if node.child("value")]
    changes = Counter(node.last_name.text for node in writes)
    simple = [node for node in statements_of(source) if node.kind == "expression_statement" and len(node.text) < 80]
    blocks = defaultdict(list)
    for gap in chain(*gaps_of(source).values()):
        blocks[gap.neighbour.parent].append(gap)
    for block, gaps in blocks.items():
        before_loops = [(gap, 0.4, 15) for gap in gaps[1:] if gap.neighbour.kind in LOOPS and not gap.after]
        for gap, extra, most in ((gaps[-1], 0.0, 40), (gaps[0], 0.4, 15), *before_loops):
            offers = chain(_jumps(stock, gap), _closings(stock, gap), _calls(stock, gap), _changes(stock, gap, changes))
            offers = chain(offers, _repeats(stock, gap, simple), _spendings(stock, gap))
            for cost, text in sorted({offer for offer in offers if offer[1] not in block.text[:5000]})[:most]:
                splice = gap.filled(source, text + source.language.end)
                yield source.edit(gap.neighbour.start, "add", cost + extra, splice)


def line_ends(stock: Stock) -> Iterator[Edit]:
    """Skip the rest of the line after Java's `Scanner` has read a number."""
    for node in statements_of(stock.source):
        if "nextInt" in node.text and not node.child("body", "consequence"):
            for call in node.walk():
                if call.last_name.text == "nextInt" and (scanner := call.child("object")):
                    splice = Gap(node, True).filled(stock.source, f"{scanner.text}.nextLine();")
                    yield stock.source.edit(node.start, "add", 2, splice)


def _jumps(stock: Stock, gap: Gap) -> Offers:
    if gap.after and gap.neighbour.parent.parent.kind == "if_statement":
        if gap.neighbour.inside(*LOOPS):
            yield from ((3, "break"), (4, "continue"))
        if (function := gap.neighbour.inside("function")) and stock.program.members.get(
            function.last_name.text
        ) == "void":
            yield 3.2, "return"


def _closings(stock: Stock, gap: Gap) -> Offers:
    block = gap.neighbour.parent
    for name, variable in stock.program.visible(block, gap.position).items():
        last = gap.after and variable.scope in (block, block.parent)
        type_ = stock.program.types[variable.node]
        opens = any(word in variable.node.parent.text for word in ("open(", "Writer", "Stream"))
        if last and (opens or (type_ and "close" in stock.program.methods_of(type_, "void"))):
            yield 1.5, f"{name}.close()"


def _repeats(stock: Stock, gap: Gap, statements: list[Node]) -> Offers:
    """Yield the assignments and calls nearby, which may be needed here too."""
    program, here = stock.program, gap.neighbour
    visible = program.visible(here.parent, gap.position).keys()
    middle = bisect_left(statements, here.start, key=lambda node: node.start)
    for node in statements[max(0, middle - 20) : middle + 20]:
        if node.inside("function") is here.inside("function"):
            prints = any(name.startswith("print") for name in node.names)
            if not prints and not node.names & program.off_limits.names and program.needs(node) <= visible:
                yield 3.6 + 0.6 * (not node.variables & here.parent.variables), node.text.removesuffix(";")


def _spendings(stock: Stock, gap: Gap) -> Offers:
    """Yield subtractions of what was found to fit: after `need <= stock`, that is `stock -= need`."""
    program, block = stock.program, gap.neighbour.parent
    visible = program.visible(block, gap.position).keys()
    for node in stock.comparisons[gap.neighbour.inside("function")]:
        is_usable = node.end <= gap.position and program.needs(node) <= visible and node.parent.kind != "for_statement"
        if is_usable and all(part.kind in VALUES[:3] and stock.may_set(part) for part in node.parts):
            first, second = node.parts[0].text, node.parts[-1].text
            yield from ((2.9, f"{first} -= {second}"), (2.9, f"{second} -= {first}"))


def _calls(stock: Stock, gap: Gap) -> Offers:
    """Yield calls of the functions that take nothing, give nothing, and are never called."""
    program, typed, block = stock.program, stock.source.language.typed, gap.neighbour.parent
    for name, function in program.functions.items():
        unused = program.uses[name] == 1 and program.members.get(name) == "void" and "__" not in name
        if unused and not parameters_of(function) and name not in program.off_limits.names:
            owner = function.inside("class")
            if owner in (None, block.inside("class")) and function not in block.above:
                yield 2.5, f"{'self.' * bool(owner and not typed)}{name}()"
            for target, type_ in _receivers(stock, gap):
                if owner and type_ in (owner.last_name.text, ""):
                    yield 2.3 if type_ else 2.8, f"{target}.{name}()"


def _receivers(stock: Stock, gap: Gap) -> list[tuple[str, str]]:
    """Return what a method may be called on, with its type. That includes an object that was given a file."""
    program, block = stock.program, gap.neighbour.parent
    found = [(text, type_) for text, type_, _ in stock.targets(block, gap.position)]
    visible = program.visible(block, gap.position)
    return found + [(name, program.types[visible[name].node]) for name in visible.keys() - program.off_limits.reached]


def _changes(stock: Stock, gap: Gap, changes: Counter[str]) -> Offers:
    """Yield resets and updates. The likeliest are of what is set only once, or is used in this block."""
    block, language = gap.neighbour.parent, stock.source.language
    targets = [target for target in stock.targets(block, gap.position) if target[0] not in counters(block)]
    targets += stock.fields(block, gap.position)
    numbers = [
        (not block.start <= node.start < block.end, text) for text, type_, node in targets if type_ in (*NUMERIC, "")
    ]
    amounts = [text for _, text in sorted(numbers) if text in block.variables][:3]
    for target, type_, node in targets:
        name = node.last_name.text
        if node.parent.kind == "for_statement" or "final " in node.parent.parent.text[:30]:
            continue
        cost = 3 + 0.6 * (name not in block.parent.names) + 0.3 * min(changes[name] or 3, 3)
        cost += 0.5 * (node.inside("block") is block)
        cost -= 0.8 * (gap.neighbour.kind in LOOPS and not gap.after and f"{target} +=" in gap.neighbour.text)
        if type_ == "boolean":
            yield from ((cost - 0.4, f"{target} = {value}") for value in (language.true, language.false))
        elif type_ in NUMERIC or (not type_ and not language.typed):
            yield from ((cost, f"{target} = 0"), (cost + 0.1, f"{target} += 1"), (cost + 0.5, f"{target} -= 1"))
            for rank, amount in enumerate(amount for amount in amounts if amount != target):
                yield from ((cost + 0.2 + rank / 3, f"{target} {sign} {amount}") for sign in ("+=", "-=", "="))
        elif type_ == "String":
            yield cost + 0.5, f'{target} = ""'
        elif type_ in ("boolean[]", "int[]") and "[]" not in node.parent.text[-2:]:
            blank = "0" if type_ == "int[]" else language.false
            yield cost + 0.2 * (blank == "0"), language.refill.format(target, blank)
        elif not type_.endswith("[]"):
            yield cost + 0.2, f"{target}.clear()" if "<" in type_ else f"{target} = {language.null}"
        elif not language.typed:
            yield cost + 0.2, f"{target} = []"
            if node.parent.text.endswith("[]"):
                yield from ((cost + 0.3, f"{target}.append({amount})") for amount in amounts)
