from msgspec.structs import asdict

from engine.sting.skill_tests.odds import skill_odds


def run(given):
    return asdict(skill_odds(given["skill"], given["difficulty"]))
