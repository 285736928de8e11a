from concurrent.futures import ThreadPoolExecutor

from tests.simulations.gold.companies import company
from webapp.countdown import countdown
from webapp.simulations.gold.planning.integer_program import finish_by
from webapp.simulations.gold.planning.position import Position
from webapp.simulations.hatchery.adviser import advise
from webapp.simulations.hatchery.config import make_config
from webapp.simulations.hatchery.game import Game


def gold():
    return isinstance(finish_by(Position.at_the_start(company()), 7, countdown(60)), list)


def hatchery():
    return advise(Game(make_config({})), (), countdown(60)).proven


def test_both_integer_programs_solve_in_one_thread_in_either_order_and_in_two_at_once():
    with ThreadPoolExecutor(2) as pool:
        solved = pool.map(lambda order: [solve() for solve in order * 2], [(gold, hatchery), (hatchery, gold)])
        assert list(solved) == [[True] * 4] * 2
