from rules.anima.importers.nodes import Node
from rules.anima.importers.skills import read_skills
from rules.engine.importers.reader import Draft


def test_a_foundry_actor_brings_the_skills_that_it_has_learnt():
    def score(value):
        return {"base": {"value": value}, "final": {"value": 999}}

    secondaries = {"vigor": {"featsOfStrength": score(40), "composure": score(0)}, "social": {"style": None}}
    primaries = {"willPower": {"value": 9}, "perception": {"value": 11}}
    draft = Draft("Ana")
    read_skills(Node({"secondaries": secondaries, "characteristics": {"primaries": primaries}}), draft)
    assert draft.sheet == {"skills": {"Feats of strength": 40}, "willpower": 9, "perception": 11}
