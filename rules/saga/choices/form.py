"""The form of a turn: every action that a fighter has, with its cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rules.engine import checks
from rules.engine.abilities.rules import abilities_of
from rules.engine.steps import leaving
from rules.engine.steps.declaring import modifier_field, target_field
from rules.engine.values.fields import Field, Flag, LazyFields, Option, Stepper, Targets, Tiles, Words
from rules.engine.values.text import Text, _
from rules.saga import actions
from rules.saga.choices import ability_fields, budget, details, proposals
from rules.saga.choices.legality import against_delay
from rules.saga.combat import force, recovery
from rules.saga.combat.traits import CHECKS
from rules.saga.state import Fight, Fighter, Turn
from rules.saga.weapons import COSTS

NAMES: dict[type, Text] = {
    actions.Attack: _("Attack"),
    actions.Charge: _("Charge"),
    actions.FullAttack: _("Full attack"),
    actions.AreaAttack: _("Area attack"),
    actions.Move: _("Move"),
    actions.Withdraw: _("Withdraw"),
    actions.Run: _("Run"),
    actions.Flee: leaving.FLEE,
    actions.Yield: leaving.YIELD,
    actions.Stand: _("Stand up"),
    actions.DropProne: _("Drop prone"),
    actions.Aim: _("Aim"),
    actions.FightDefensively: _("Fight defensively"),
    actions.TotalDefence: _("Total defence"),
    actions.SecondWind: _("Second wind"),
    actions.Recover: _("Recover"),
    actions.Heal: _("First aid"),
    actions.Repair: _("Repair"),
    actions.Revive: _("Revive"),
    actions.MakeCheck: checks.CHECK,
    actions.CoupDeGrace: _("Coup de grâce"),
    actions.SwitchMode: _("Switch stun or ion setting"),
    actions.Ready: _("Ready an action"),
    actions.Delay: _("Delay"),
    actions.Other: _("Something else"),
    actions.EndTurn: _("End turn"),
}
HINTS: dict[type, Text] = {
    actions.Aim: _("The next shot ignores cover"),
    actions.Charge: _("+2 to hit, −2 Reflex, and the turn ends"),
    actions.FightDefensively: _("More Reflex, −5 to attacks of opportunity"),
    actions.TotalDefence: _("Much more Reflex, and no attack at all"),
    actions.Withdraw: _("Half speed, with no attack of opportunity"),
    actions.Run: _("Four times the speed, and no DEX bonus to Reflex"),
    actions.Heal: _("Treat Injury against 15"),
    actions.Revive: _("Treat Injury against 25, within a round of death"),
    actions.Flee: _("Leave the fight, if the GM agrees"),
}
_END = Option(actions.END_TURN, NAMES[actions.EndTurn], icon="check")
_KEPT_IN_A_VOLLEY = ("routine", "weapon", "using", "volley", "amounts", "manoeuvre")
_NOBODY = _("There is nobody to do that to.")


def action_form(fight: Fight, fighter: Fighter, turn: Turn) -> Field:
    menu = _Menu(fight, fighter, turn)
    own, common = menu.abilities()
    tiles = [
        *menu.attacks(),
        *own,
        *menu.on_oneself(),
        Option({}, _("Other actions"), icon="more", fields=LazyFields(partial(menu.rest, common))),
    ]
    # The first legal tile comes preselected: once the standard action is spent, that is the turn's end.
    tiles = [*tiles, _END] if "standard" in turn.left else [_END, *tiles]
    reword = partial(ability_fields.reword, fight, fighter)
    return Tiles(
        "",
        budget.in_words(turn.left, single=turn.single),
        tiles,
        reword=reword,
        hint=ability_fields.footnote(fight, fighter),
    )


def next_attack_form(fight: Fight, fighter: Fighter, volley: actions.FullAttack, line: int) -> Field:
    kept = {name: value for name in _KEPT_IN_A_VOLLEY if (value := getattr(volley, name))}

    def aimed(who: str) -> actions.FullAttack:
        return actions.FullAttack(target=who, **kept)

    fields = details.strike(fight, fighter, proposals.proposed(fight, fighter, aimed, line=line), None)
    same = {"do": "full_attack"} | kept
    return Tiles("", _("Action"), [Option(same, _("Attack"), icon="sword", fields=fields), _END])


@dataclass(frozen=True, slots=True)
class _Menu:
    fight: Fight
    fighter: Fighter
    turn: Turn

    def tile(
        self,
        action: type[actions.Action],
        icon: str,
        fields: Sequence[Field] = (),
        *,
        barred: Text | None = None,
    ) -> Option:
        price = "free" if action is actions.Move and self.turn.runs_on else budget.FIXED_COSTS[action]
        return Option(
            {"do": action.__struct_config__.tag},
            NAMES[action],
            icon=icon,
            cost=budget.PRICES[price],
            hint=HINTS.get(action, ""),
            barred=budget.why_unaffordable(self.turn, price) or barred,
            fields=fields,
        )

    def rest(self, common: list[Option]) -> list[Field]:
        others = [
            *self.tactics(),
            *self.on_others(),
            *common,
            *(() if self.fighter.sheet.full_attack or self.is_versed else self.full_attack()),
            self.check(),
            *self.ways_out(),
            *self.other_actions(),
        ]
        return [Tiles("", _("Other actions"), others, compact=True)]

    def attacks(self) -> list[Option]:
        fight, fighter = self.fight, self.fighter
        tiles = [self.tile(actions.Attack, "sword", details.attack(fight, fighter, self.turn))]
        if uses := details.area_uses(fight, fighter, self.turn):
            barred = uses[0].barred if all(each.barred for each in uses) else None
            tiles.append(
                self.tile(actions.AreaAttack, "burst", details.area(fight, fighter, uses), barred=barred)
            )
        if fighter.sheet.full_attack or self.is_versed:
            tiles += self.full_attack()
        return tiles

    @property
    def is_versed(self) -> bool:
        """It has a feat for several attacks. Anyone else finds a second weapon among the other actions."""
        held = abilities_of(self.fight, self.fighter).with_trait("line")
        return any(
            not each.ability.everyone
            and ("volley" in each.ability.traits or "first_attack" in each.ability.when)
            and "lasts" in each.ability.traits
            for each in held
        )

    def full_attack(self) -> list[Option]:
        ways = details.full_attacks(self.fight, self.fighter)
        fields = LazyFields(partial(details.full_attack, self.fight, self.fighter, self.turn, ways))
        return [self.tile(actions.FullAttack, "repeat", fields)] if ways else []

    def abilities(self) -> tuple[list[Option], list[Option]]:
        """Its own actions, and those open to all that can wait among the others."""
        fight, fighter = self.fight, self.fighter
        targets, rolled = details.foes_first(fight, fighter), details.roll_fields(fight, fighter)
        own, common = list[Option](), list[Option]()
        for held, tile in ability_fields.action_tiles(fight, fighter, self.turn, targets, rolled):
            (common if held.ability.id == "grab" else own).append(tile)
        return own, common

    def on_oneself(self) -> list[Option]:
        fight, fighter = self.fight, self.fighter
        return [
            *([self.tile(actions.Stand, "up")] if fighter.status.prone else []),
            self.tile(actions.Move, "move", details.movement(fight, fighter)),
            self.tile(actions.SecondWind, "heart", barred=recovery.lacks_second_wind(fight, fighter)),
            self.tile(actions.Recover, "up", barred=recovery.lacks_recovery(fighter)),
        ]

    def tactics(self) -> list[Option]:
        fight, fighter = self.fight, self.fighter
        return [
            self.tile(actions.Aim, "aim"),
            self.tile(actions.Charge, "sword", details.charge(fight, fighter, self.turn)),
            self.tile(actions.FightDefensively, "parry"),
            self.tile(actions.TotalDefence, "shield"),
            self.tile(actions.Withdraw, "flee", details.movement(fight, fighter)),
            self.tile(actions.Ready, "bell", [Words("trigger", _("Trigger"))]),
            self.tile(actions.Delay, "wait", [self.later()], barred=against_delay(self.turn)),
        ]

    def check(self) -> Option:
        fight, fighter = self.fight, self.fighter
        lacking = force.lacks_point(fight, fighter) is not None
        costs = [Option(cost, COSTS[cost]) for cost in sorted(COSTS, key=lambda cost: cost != "standard")]
        fields = [
            Tiles("skill", _("Skill"), CHECKS.options(fight, fighter), compact=True),
            checks.difficulty_field(15),
            Flag("force_point", _("Spend a Force Point"), gm=lacking, folded=lacking),
            modifier_field(),
            Tiles("cost", _("Action"), costs, compact=True, gm=True, folded=True),
        ]
        return self.tile(actions.MakeCheck, "dice", fields)

    def ways_out(self) -> list[Option]:
        return [
            self.tile(actions.Run, "move", details.movement(self.fight, self.fighter)),
            self.tile(actions.Flee, "flee"),
            self.tile(actions.Yield, "flag"),
        ]

    def later(self) -> Field:
        waiting = [self.fight[slot.who] for slot in self.fight.agenda.slots if not slot.done]
        others = [other for other in waiting if other is not self.fighter and other.active]
        hint = _("With nobody chosen, step in when you like")
        return Targets("after", _("Act after"), others, optional=True, hint=hint)

    def on_others(self) -> list[Option]:
        fight, fighter = self.fight, self.fighter
        amount = Stepper("amount", _("Hit points regained"), low=0, initial=1, gm=True)
        ways = [
            Option({"amount": None}, _("Roll Treat Injury")),
            Option({}, _("A set amount"), fields=[amount]),
        ]
        treatment = Tiles("", _("First aid"), ways, compact=True, gm=True)
        dead = [each for each in fight.present if each.status.state == "dead" and each.side == fighter.side]
        dead = [each for each in dead if not each.hidden]
        helpless = [other for other in details.foes_first(fight, fighter) if other.status.helpless]
        return [
            self.aimed(actions.Heal, "heart", details.patients(fight, fighter, living=True), treatment),
            *([self.aimed(actions.Revive, "heart", dead)] if dead else []),
            self.aimed(actions.Repair, "plus", details.patients(fight, fighter, living=False), amount),
            self.aimed(actions.CoupDeGrace, "skull", helpless),
        ]

    def aimed(
        self,
        action: type[actions.Heal | actions.Repair | actions.Revive | actions.CoupDeGrace],
        icon: str,
        targets: list[Fighter],
        *more: Field,
    ) -> Option:
        helps = action is not actions.CoupDeGrace
        meant = (each for each in targets if (each.side == self.fighter.side) == helps)
        proposed = proposals.proposed(self.fight, self.fighter, lambda who: action(target=who), meant)
        barred = None if any(not target.hidden for target in targets) else _NOBODY
        return self.tile(action, icon, [target_field(targets, proposed), *more], barred=barred)

    def other_actions(self) -> list[Option]:
        tiles = [] if self.fighter.status.prone else [self.tile(actions.DropProne, "dodge")]
        if settings := [
            Option(each.name, each.name) for each in self.fighter.sheet.weapons if each.has_setting
        ]:
            tiles.append(
                self.tile(actions.SwitchMode, "bolt", [Tiles("weapon", _("Weapon"), settings, compact=True)])
            )
        costs = [
            Option(cost, label, barred=budget.why_unaffordable(self.turn, cost))
            for cost, label in COSTS.items()
        ]
        hint = _("Drawing a weapon or opening a door is a move action; dropping an item is swift")
        fields = [Words("what", _("What")), Tiles("cost", _("Action"), costs, compact=True, hint=hint)]
        return [*tiles, Option({"do": "other"}, NAMES[actions.Other], icon="more", fields=fields)]
