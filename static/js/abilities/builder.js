// An ability's sentences. They edit its definition in place, and what they do not show is kept as it is.

import { adder, box, clause, element, list, remover, root, says, word, words } from "./controls.js";
import { change, conditions, newBonus, newCondition, operations, setter } from "./phrases.js";

const field = document.querySelector("[name=rules]");
const ability = { modifiers: [], triggers: [], when: [], ...JSON.parse(field.value || "{}") };

function sentence(path, ...children) {
  const faulty = `${says.fault}.`.startsWith(`${path}.`);
  return element("div", { className: faulty ? "sentence sentence--faulty" : "sentence" }, children);
}

function modifier(bonus, place, all, path = "modifiers") {
  bonus.when ??= [];
  return sentence(
    `${path}.${place + 1}`,
    clause("cause", bonus.when.length === 0 && word(says.always), conditions(bonus.when, says.when)),
    clause("result", list(says.who, words.who, bonus.whom ?? "self", setter(bonus, "whom")), word(says.has), change(bonus)),
    remover(says.modifier, () => all.splice(place, 1)),
  );
}

function trigger(each, place, all) {
  each.when ??= [];
  each.do ??= [];
  // What a built-in trigger may be answered belongs to its event.
  const choose = (on) => Object.assign(each, { on, answers: undefined, kind: undefined });
  return sentence(
    `triggers.${place + 1}`,
    clause("cause", word(says.when), list(says.event, words.events, each.on, choose), conditions(each.when, says.and)),
    each.ask && clause("cause", word(says.ask), box(says.ask, each.ask, setter(each, "ask"))),
    operations(each.do, each.on),
    remover(says.trigger, () => all.splice(place, 1)),
  );
}

function action(activity) {
  activity.do ??= [];
  return [
    sentence(
      "action",
      clause("cause", word(says.asAction)),
      operations(activity.do, "action"),
      activity.miss && [clause("cause", word(says.onMiss)), operations(activity.miss, "action")],
    ),
    activity.grants?.map((bonus, place, all) => modifier(bonus, place, all, "action.grants")),
  ];
}

function additions() {
  const offer = (name, all, make, quiet) => all.length < words.maxLength && adder(name, () => all.push(make()), quiet);
  const isEmpty = ability.modifiers.length + ability.triggers.length === 0 && !ability.action;
  return element(
    "div",
    { className: "actions" },
    offer(says.modifier, ability.modifiers, newBonus, false),
    offer(says.trigger, ability.triggers, () => ({ on: "hits", do: [{ lose: 1, who: "opponent" }] }), false),
    !isEmpty && ability.when.length === 0 && offer(says.requirement, ability.when, newCondition, true),
  );
}

function draw() {
  const controls = () => [...root.querySelectorAll("select, input, button")];
  const focused = controls().indexOf(document.activeElement);
  const parts = [
    ability.modifiers.map((bonus, place, all) => modifier(bonus, place, all)),
    ability.triggers.map(trigger),
    ability.action && action(ability.action),
    ability.when.length > 0 && sentence("when", clause("cause", conditions(ability.when, says.only))),
    additions(),
  ];
  root.replaceChildren(...parts.flat(Infinity).filter(Boolean));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1)).focus();
}

root.addEventListener("edited", (event) => {
  says.fault = "";
  if (event.detail.redraw) draw();
  field.value = JSON.stringify(ability);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

draw();
