//! What a Gold Battle bot can call.
//!
//! A move is a token: only these built-ins make one, and the engine checks it again before playing it.

use crate::lang::bytecode::{Kinds, Mixing};
use crate::lang::runtime::{Result, Value};
use crate::lang::stdlib::{Builtin, Library, Shelf, function};
use crate::lang::vm::Vm;

pub static LIBRARY: Library = Library::new(Shelf { tables: &[ROWS], preludes: &[] });

pub struct Arena {
    /// Counted from 1.
    pub turn: u32,
}

impl crate::lang::vm::World for Arena {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Heal,
    Attack,
    Shield,
    Farm,
}

impl Skill {
    pub const ALL: [Skill; 4] = [Self::Heal, Self::Attack, Self::Shield, Self::Farm];

    pub fn name(self) -> &'static str {
        ["heal", "attack", "shield", "farm"][self as usize]
    }
}

/// The price of the step from `level` to the next.
pub fn cost(level: f64) -> f64 {
    2.5 * level * level + 2.5 * level + 10.0
}

/// A move as a bot asks for it. `None` stands for an argument that is no UID, or no skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Heal,
    Shield,
    Farm,
    Attack(Option<u8>),
    Stun(Option<u8>),
    Upgrade(Option<Skill>),
}

impl Wish {
    fn token(self) -> Result<Value> {
        let (kind, detail) = match self {
            Self::Heal => (0, None),
            Self::Shield => (1, None),
            Self::Farm => (2, None),
            Self::Attack(uid) => (3, uid),
            Self::Stun(uid) => (4, uid),
            Self::Upgrade(skill) => (5, skill.map(|skill| skill as u8)),
        };
        Ok(Value::Token(kind << 16 | detail.map_or(1 << 8, i64::from)))
    }

    pub fn from_value(value: Value) -> Option<Self> {
        let Value::Token(token) = value else { return None };
        let detail = u8::try_from(token & 0xffff).ok();
        Some(match token >> 16 {
            0 => Self::Heal,
            1 => Self::Shield,
            2 => Self::Farm,
            3 => Self::Attack(detail),
            4 => Self::Stun(detail),
            5 => Self::Upgrade(detail.and_then(|skill| Skill::ALL.get(usize::from(skill)).copied())),
            _ => return None,
        })
    }
}

#[rustfmt::skip]
const ROWS: &[Builtin] = &[
    function(&["heal"], 0..=0, |_, _| Wish::Heal.token())
        .help("heal()", "The move that restores HP.", "Ход, который восстанавливает HP."),
    function(&["shield"], 0..=0, |_, _| Wish::Shield.token())
        .help("shield()", "The move that adds to the shield.", "Ход, который укрепляет щит."),
    function(&["farm"], 0..=0, |_, _| Wish::Farm.token())
        .help("farm()", "The move that earns gold for 2 HP.", "Ход, который приносит золото ценой 2 HP."),
    function(&["attack"], 0..=1, |vm, arguments| Wish::Attack(uid(vm, arguments)).token())
        .help("attack(uid)", "The move that hits another bot.", "Ход, который бьёт другого бота."),
    function(&["stun"], 0..=1, |vm, arguments| Wish::Stun(uid(vm, arguments)).token())
        .help("stun(uid)", "The move that takes a bot's next turn.", "Ход, который лишает бота следующего хода."),
    function(&["upgrade"], 0..=1, |vm, arguments| Wish::Upgrade(skill(vm, arguments)).token())
        .help("upgrade(skill)", "The move that buys a level.", "Ход, который покупает уровень навыка."),
    function(&["cost"], 1..=1, price)
        .help("cost(level)", "The price of the next level.", "Цена следующего уровня."),
    function(&["turn"], 0..=0, |vm, _| Ok(Value::Int(vm.world::<Arena>().turn.into())))
        .help("turn()", "The number of this turn, from 1.", "Номер этого хода, начиная с 1."),
];

/// A UID that was an object's key comes back as a string.
fn uid(vm: &Vm, arguments: &[Value]) -> Option<u8> {
    let value = *arguments.first()?;
    let number = value.as_whole().filter(|_| value.is(Kinds::INT | Kinds::REAL));
    number.or_else(|| vm.as_short_str(value)?.parse().ok())?.try_into().ok()
}

fn skill(vm: &Vm, arguments: &[Value]) -> Option<Skill> {
    let name = vm.as_str(*arguments.first()?)?;
    Skill::ALL.into_iter().find(|skill| skill.name() == name)
}

fn price(vm: &mut Vm, arguments: &[Value]) -> Result<Value> {
    let level = match arguments[0] {
        level if level.is(Kinds::NUMBER) || vm.user_rules().mixing != Mixing::Loose => level,
        other => vm.number_from(other)?,
    };
    Ok(Value::number(cost(vm.real(level)?)))
}
