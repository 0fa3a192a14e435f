// Conditions and operations, each with the argument that its word takes.

import { adder, amount, box, clause, list, number, remover, says, word, words } from "./controls.js";

const first = (table) => Object.keys(table)[0];
const holdsOthers = (entry) => entry.takes.startsWith("condition");

function labels(entries, keep) {
  const kept = Object.entries(entries).filter(([key, entry]) => keep(entry, key));
  return Object.fromEntries(kept.map(([key, entry]) => [key, entry.label]));
}

function blank(entry) {
  const byKind = {
    nothing: true,
    name: "",
    ability: "",
    condition: newCondition(),
    conditions: [newCondition()],
    bonuses: [newBonus()],
    statistics: { [first(words.statistics)]: -1 },
  };
  return first(entry.choices) ?? first(entry.suggested) ?? byKind[entry.takes] ?? 1;
}

export const newCondition = () => "wounded";
export const newBonus = () => ({ to: first(words.statistics), add: 1 });
export const setter = (record, key) => (value) => Object.assign(record, { [key]: value });

export function change(bonus) {
  const types = { "": says.untyped, ...words.types };
  return [
    amount(bonus.add, setter(bonus, "add"), { signed: true }),
    ("times" in bonus || Object.hasOwn(words.quantities, bonus.add)) && [
      word("×"),
      number(says.times, bonus.times ?? 1, setter(bonus, "times")),
    ],
    list(says.statistic, words.statistics, bonus.to, setter(bonus, "to")),
    first(words.types) && list(says.type, types, bonus.type ?? "", setter(bonus, "type")),
  ];
}

function bonuses(all) {
  const rows = all.map((bonus, place) => {
    bonus.when ??= [];
    const removal = remover(says.modifier, () => all.splice(place, 1));
    return clause("inner", change(bonus), conditions(bonus.when, says.if), removal);
  });
  return [rows, all.length < words.maxLength && adder(says.modifier, () => all.push(newBonus()))];
}

function argument(entry, value, set, depth) {
  if (first(entry.choices)) return list(entry.label, entry.choices, value, set);
  if (first(entry.suggested)) return list(entry.label, { [value]: value, ...entry.suggested }, value, set);
  switch (entry.takes) {
    case "nothing":
      return null;
    case "condition":
      return condition(value, set, depth + 1);
    case "conditions":
      return clause("inner", conditions(value, "", depth + 1));
    case "bonuses":
      return bonuses(value);
    case "statistics":
      return statistics(value);
    case "number":
      return number(says.amount, value, set);
    case "amount":
      return amount(value, set);
    case "dice":
      return amount(value, set, { placeholder: says.dice });
    default:
      return box(says.name, value, set);
  }
}

function condition(value, set, depth, removal) {
  const [name, given] = typeof value === "string" ? [value, null] : Object.entries(value)[0];
  const offered = labels(words.conditions, (entry) => depth < words.maxNesting || !holdsOthers(entry));
  const choose = (key) => set(words.conditions[key].takes === "nothing" ? key : { [key]: blank(words.conditions[key]) });
  const parts = [
    list(says.condition, offered, name, choose),
    argument(words.conditions[name], given, (changed) => set({ [name]: changed }), depth),
  ]
    .flat(Infinity)
    .filter(Boolean);
  return removal ? [parts.slice(0, -1), clause("tight", parts.at(-1), removal)] : parts;
}

export function conditions(all, lead, depth = 0) {
  const phrases = all.map((each, place) => [
    place === 0 ? lead && word(lead) : depth === 0 && word(says.and),
    condition(
      each,
      (changed) => all.splice(place, 1, changed),
      depth,
      remover(says.condition, () => all.splice(place, 1)),
    ),
  ]);
  return [phrases, all.length < words.maxLength && adder(says.condition, () => all.push(newCondition()))];
}

function statistics(changes) {
  const free = Object.keys(words.statistics).filter((key) => !(key in changes));
  const rename = (from, to) => {
    for (const [key, value] of Object.entries(changes)) {
      delete changes[key];
      changes[key === from ? to : key] = value;
    }
  };
  const phrases = Object.entries(changes).map(([stat, value], place) => {
    const offered = Object.entries(words.statistics).filter(([key]) => key === stat || free.includes(key));
    return [
      place > 0 && word(says.and),
      amount(value, setter(changes, stat), { signed: true }),
      list(says.statistic, Object.fromEntries(offered), stat, (key) => rename(stat, key)),
      place > 0 && remover(says.statistic, () => delete changes[stat]),
    ];
  });
  return [phrases, free.length > 0 && adder(says.statistic, () => Object.assign(changes, { [free[0]]: -1 }))];
}

export function operations(all, event) {
  const suits = (entry) => entry.events.length === 0 || entry.events.includes(event);
  const rows = all.map((each, place) => {
    const name = Object.keys(each).find((key) => Object.hasOwn(words.operations, key));
    const entry = words.operations[name];
    const set = (key) => setter(each, key);
    const choose = (key) => {
      const who = words.operations[key].settings.includes("who") ? each.who : undefined;
      all[place] = { [key]: blank(words.operations[key]), who, when: each.when };
    };
    each.when ??= [];
    return clause(
      "result",
      entry.settings.includes("who") && list(says.who, words.who, each.who ?? "self", set("who")),
      list(
        says.operation,
        labels(words.operations, (other, key) => key === name || suits(other)),
        name,
        choose,
      ),
      argument(entry, each[name], set(name), 0),
      entry.settings.includes("rounds") && [
        word(says.lasting),
        number(words.furtherRounds, each.rounds ?? words.rounds, set("rounds"), { placeholder: "" }),
        word(words.furtherRounds),
      ],
      Object.entries(entry.lists).map(([key, listed]) => list(says.setting, listed, each[key], set(key))),
      each.when.length > 0 && conditions(each.when, says.if),
      all.length > 1 && remover(says.operation, () => all.splice(place, 1)),
    );
  });
  return [
    rows,
    all.length < words.maxLength &&
      clause(
        "more",
        adder(says.operation, () => all.push({ heal: 1 })),
      ),
  ];
}
