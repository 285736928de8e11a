"""Seasonal figures, as people type them in the editor."""

import re
import tomllib

import pytest

from tests.visitor import fields_of, page_of

DEMAND, PRICE, SUPPLY_PRICE = "species-0-demand", "species-0-price", "suppliers-0-prices-0"


def form_with(visitor, typed):
    return fields_of(visitor.get("/hatchery/editor"), "main form") | typed


def read(visitor, box, text):
    run = visitor.start("/hatchery/editor", form_with(visitor, {box: text}))
    config = tomllib.loads(visitor.get(f"{run}/config").text)
    fish, supplier = config["species"][0], config["suppliers"][0]
    return {DEMAND: fish["demand"], PRICE: fish["price"], SUPPLY_PRICE: supplier["prices"]["Fertiliser"]}[box]


def problems(visitor, typed):
    page = page_of(visitor.post("/hatchery/editor", form_with(visitor, typed)))
    return {box["name"]: page.find(id=f"{box['name']}-problem").text for box in page.select("[aria-invalid]")}


@pytest.mark.parametrize(
    ("box", "text", "meant"),
    [
        (DEMAND, "25,40,10,5", [25, 40, 10, 5]),
        (DEMAND, "25 40 10 5", [25, 40, 10, 5]),
        (DEMAND, "25, 40, 10, 5,", [25, 40, 10, 5]),
        (DEMAND, "80,95", [80, 95]),  # fish are whole
        (DEMAND, "0,30", [0, 30]),
        (DEMAND, "1 500", 1500),
        (DEMAND, "1,500", 1500),
        (DEMAND, "12,000", 12_000),
        (DEMAND, "1,500, 2,500", [1500, 2500]),
        (PRICE, "£1,500", 1500),
        (PRICE, "1 500", 1500),
        (PRICE, "80,05", 80.05),
        (PRICE, "250,300", [250, 300]),  # one price can't be so high
        (PRICE, "£50,£100", [50, 100]),
        (PRICE, "80,95; 1 500", [80.95, 1500]),
        (SUPPLY_PRICE, "0,30", 0.3),
        (SUPPLY_PRICE, "0,30 0,45", [0.3, 0.45]),
        (SUPPLY_PRICE, "0.1,0.25", [0.1, 0.25]),
    ],
)
@pytest.mark.sample(5)
def test_the_only_plausible_reading_is_taken(visitor, box, text, meant):
    assert read(visitor, box, text) == meant


@pytest.mark.parametrize(
    ("box", "text", "readings"),
    [
        (DEMAND, "50,100", [50_100, [50, 100]]),
        (DEMAND, "50 100", [50_100, [50, 100]]),
        (DEMAND, "30,0", [30, [30, 0]]),
        (PRICE, "80,95", [80.95, [80, 95]]),
        (PRICE, "25,40, 10,5", [[25.4, 10.5], [25, 40, 10, 5]]),
        (SUPPLY_PRICE, "2,5", [2.5, [2, 5]]),
    ],
)
@pytest.mark.sample(2)
def test_two_plausible_readings_ask_and_either_answer_is_taken(visitor, box, text, readings):
    question = problems(visitor, {box: text})[box]
    assert [read(visitor, box, answer) for answer in re.findall(r'"([^"]+)" if it is', question)] == readings


@pytest.mark.parametrize("text", ["", "many", "1,250,500", "150,000", "25,,40", "1," * 101])
def test_what_has_no_plausible_reading_is_refused(visitor, text):
    assert problems(visitor, {DEMAND: text})[DEMAND].startswith("Expected")


def test_a_question_comes_with_the_other_problems(visitor):
    assert problems(visitor, {DEMAND: "50,100", "cash": "lots"}).keys() == {DEMAND, "cash"}
