"""Generate random companies from a seed."""

from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, make_config

# From the catalogue of dwarves in the Old Norse poem Völuspá.
NAMES = (
    "Nýi Niði Norðri Suðri Austri Vestri Dvalinn Nár Nípingr Dáinn Bifurr Báfurr Bömburr Nóri Ánarr Óinn "
    "Veigr Vindálfr Þorinn Þekkr Litr Vitr Nýr Reginn Fíli Kíli Fundinn Náli Hefti Víli Hannarr Svíurr "
    "Billingr Brúni Bíldr Búri Frár Frægr Lóni Jari Draupnir Hár Glóinn Dóri Óri Dúfr Andvari Skirfir "
    "Virfir Álfr Yngvi Fjalarr Frosti Finnr Ginnarr"
).split()


def random_company(seed: int) -> Config:
    """Generate a company that is small enough to fit on the map. The same seed always gives the same company."""
    chance = Chance(seed)
    team_size = chance.between(2, 4)
    return make_config(
        {
            "title": f"Random company {seed}",
            "team_size": team_size,
            "rest_days": chance.between(0, 2),
            "dwarves": chance.shuffled(NAMES)[: chance.between(2 * team_size, 4 * team_size)],
            "pots": [
                {"coins": chance.between(2, 5 * team_size), "days": chance.between(1, 6)}
                for _ in range(chance.between(3, 7))
            ],
        }
    )
