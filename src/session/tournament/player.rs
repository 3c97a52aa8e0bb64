//! A bot at play: its own machine, and the copies of the battle that it is shown.

use std::sync::Arc;

use super::roster::Bot;
use super::rules::{Fighter, Skill};
use crate::base::diagnostic::Diagnostic;
use crate::lang::bytecode::Kinds;
use crate::lang::runtime::{Bound, Entry, Heap, Limits, Missing, Seq, Str, Table, Value, hash_text};
use crate::lang::syntax::Dialect;
use crate::lang::vm::{Ending, Vm};
use crate::worlds::arena::{Arena, Wish};

/// What one turn may add to the heap, whatever earlier turns left there.
const TURN_MEMORY: usize = 4 << 20;
/// A bot that carries more than this from turn to turn starts afresh.
const KEPT_MEMORY: usize = 32 << 20;
const TURN_OUTPUT: usize = 64 << 10;
const CALL_DEPTH: usize = 10_000;
/// Many machines take turns on one core, and their heaps should fit its cache together.
const GARBAGE_BETWEEN_TURNS: usize = 8 << 10;

messages! {
    no_function(name) => "`{name}` is not a function", "`{name}` не является функцией";
    kept_too_much(limit) =>
        "the bot kept more than {limit} MiB, so it starts again with empty storage",
        "бот накопил больше {limit} МиБ, поэтому начинает заново с пустым storage";
}

/// What the others see of a fighter, in the order of `Keys::other`.
pub struct Sighting([Value; 4]);

impl Sighting {
    pub fn of(fighter: &Fighter) -> Self {
        let (hp, worth) = (Value::number(fighter.hp + fighter.shield), Value::number(fighter.worth));
        Self([Value::Int(fighter.uid.into()), hp, worth, Value::Int(fighter.level(Skill::Attack).into())])
    }
}

/// The entries of each kind of object, less their values. Their keys are the program's own strings.
struct Keys {
    me: [Entry; 5],
    levels: [Entry; 4],
    other: [Entry; 4],
}

/// What lasts once the program's top level has run.
struct Started {
    function: Value,
    storage: Value,
    /// A bot may declare only the parameters that it needs.
    parameters: usize,
    keys: Keys,
}

pub struct Player<'a> {
    bot: &'a Bot,
    vm: Vm,
    started: Option<Started>,
    /// The heap's size after the last collection between turns.
    kept: usize,
}

impl<'a> Player<'a> {
    pub fn new(bot: &'a Bot, seed: u64, max_steps: u64) -> Self {
        let limits = Limits { steps: max_steps, memory: TURN_MEMORY, depth: CALL_DEPTH, output: TURN_OUTPUT };
        let mut vm = Vm::new(Arc::clone(&bot.program), limits, Box::new(Arena { turn: 1 }));
        vm.set_seed(seed);
        Self { bot, vm, started: None, kept: 0 }
    }

    /// What the bot printed in its latest turn.
    pub fn printed(&self) -> &str {
        &self.vm.output.text
    }

    /// `None` if the bot returns something that is not a move.
    pub fn choose<'s>(
        &mut self,
        turn: u32,
        fighter: &Fighter,
        others: impl Iterator<Item = &'s Sighting>,
    ) -> Result<Option<Wish>, Diagnostic> {
        self.vm.world::<Arena>().turn = turn;
        self.vm.output.text.clear();
        self.tidy()?;
        let started = match &mut self.started {
            Some(started) => started,
            unstarted => unstarted.insert(start(&mut self.vm, self.bot)?),
        };

        let (heap, keys) = (&mut self.vm.heap, &started.keys);
        let levels = object(heap, &keys.levels, &Skill::ALL.map(|skill| Value::Int(fighter.level(skill).into())));
        let [hp, gold, shield] = [fighter.hp, fighter.gold, fighter.shield].map(Value::number);
        let me = object(heap, &keys.me, &[Value::Int(fighter.uid.into()), hp, gold, shield, levels]);
        let list = heap.make(|_: &mut Seq| {});
        let mut items = std::mem::take(&mut heap[list].items);
        items.extend(others.map(|other| object(heap, &keys.other, &other.0)));
        heap.bytes += size_of_val(&items[..]);
        heap[list].items = items;

        self.vm.limits.memory = heap.bytes + TURN_MEMORY;
        let arguments = [me, Value::List(list), started.storage];
        finished(self.vm.run_function(started.function, &arguments[..started.parameters])).map(Wish::from_value)
    }

    fn tidy(&mut self) -> Result<(), Diagnostic> {
        if self.vm.heap.bytes <= (2 * self.kept + GARBAGE_BETWEEN_TURNS).min(KEPT_MEMORY + TURN_MEMORY) {
            return Ok(());
        }
        self.vm.collect();
        self.kept = self.vm.heap.bytes;
        if self.kept <= KEPT_MEMORY {
            return Ok(());
        }
        (self.started, self.kept) = (None, 0);
        self.vm.reset();
        Err(Diagnostic::error(kept_too_much(KEPT_MEMORY >> 20)))
    }
}

#[inline]
fn object<const SIZE: usize>(heap: &mut Heap, keys: &[Entry; SIZE], values: &[Value; SIZE]) -> Value {
    Value::Object(heap.make(|object: &mut Table| {
        keys.iter().zip(values).for_each(|(&entry, &value)| object.add(Entry::new(entry.key, value, entry.hash)));
    }))
}

fn finished(ending: Ending) -> Result<Value, Diagnostic> {
    match ending {
        Ending::Finished(value) => Ok(value),
        Ending::Failed(fault) => Err(fault.diagnostic),
        Ending::Stopped(_) | Ending::Paused => Ok(Value::Nil),
    }
}

/// Runs the top level, which has a turn's budget of its own and ends with the bot's function.
fn start(vm: &mut Vm, bot: &Bot) -> Result<Started, Diagnostic> {
    vm.reset();
    vm.limits.memory = vm.heap.bytes + TURN_MEMORY;
    let mut function = finished(vm.run())?;
    if !function.is(Kinds::FUNCTION) {
        return Err(Diagnostic::error(no_function(&bot.name)));
    }
    let parameters = most_arguments(vm, function).min(3);

    let table = vm.new_table();
    let storage = match bot.dialect {
        Dialect::JavaScript => Value::Object(table),
        Dialect::Python => Value::Dict(table),
        _ => {
            vm.heap[table].form.missing = Missing::Gives(Value::Int(0));
            Value::Dict(table)
        }
    };
    // The contest called a bot as a method, and some keep their notes in `this`.
    if bot.dialect == Dialect::JavaScript && bot.program.code.functions.iter().any(|any| any.signature.takes_this) {
        let receiver = Value::Object(vm.new_table());
        function = Value::Bound(vm.heap.add(Bound { receiver, callee: function }));
    }
    vm.pinned.extend([function, storage]);

    let mut entry = |name: &str| {
        let name = spelling(bot, name);
        Entry::new(key(vm, name), Value::Nil, hash_text(name))
    };
    let keys = Keys {
        me: ["uid", "hp", "gold", "shield", "levels"].map(&mut entry),
        levels: Skill::ALL.map(Skill::name).map(&mut entry),
        other: ["uid", "hp", "worth", "attack"].map(&mut entry),
    };
    Ok(Started { function, storage, parameters, keys })
}

/// Pascal ignores letter case, so its objects get their members as the program spells them.
fn spelling<'a>(bot: &'a Bot, member: &'a str) -> &'a str {
    let code = &bot.program.code;
    let mut used = code.sites.iter().map(|site| code.name(site.name)).filter(|_| bot.dialect == Dialect::Pascal);
    used.find(|name| name.eq_ignore_ascii_case(member)).unwrap_or(member)
}

fn most_arguments(vm: &Vm, function: Value) -> usize {
    match function {
        Value::Overloads(group) => vm.code().overloads[group].candidates.iter().map(|one| one.most).max().unwrap_or(0),
        Value::Bound(method) => most_arguments(vm, vm.heap[method].callee).saturating_sub(1),
        _ => vm.arity(function).unwrap_or(usize::MAX),
    }
}

/// A spent budget cannot refuse it.
fn key(vm: &mut Vm, name: &str) -> Value {
    vm.interned(name).unwrap_or_else(|_| {
        let text = Value::Text(vm.heap.make(|text: &mut Str| text.push_str(name)));
        vm.pinned.push(text);
        text
    })
}
