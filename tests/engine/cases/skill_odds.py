from msgspec.structs import asdict

from engine.odds.skill_tests import skill_odds


def run(given):
    return asdict(skill_odds(given["skill"], given["difficulty"]))
