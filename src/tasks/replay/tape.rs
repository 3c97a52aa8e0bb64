//! A run as a list of steps, each holding only what changed since the one before.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use crate::base::diagnostic::{Text, safe_line, safe_text, shorten};
use crate::base::source::{Source, Span};
use crate::lang::trace::{Stepper, calls, variables};
use crate::lang::vm::{Tracer, Vm};
use crate::worlds::field::{Cell, Direction, Field};
use crate::worlds::field::{Event, FieldWorld};

const VALUE_BYTES: usize = 300;
const MOST_CALLS: usize = 12;
/// How much of the output of the steps past the cap is kept.
const LATE_OUTPUT_CHARACTERS: usize = 20_000;
/// About what one number takes in the page.
const NUMBER_BYTES: usize = 3;

/// What a change means, with its two operands. templates/replay/tape.js has the same numbers.
#[derive(Clone, Copy)]
enum Change {
    /// The cell.
    Read = 0,
    /// The cell and its new ball.
    Write = 1,
    /// The cell.
    Pop = 2,
    /// Two cells.
    Swap = 3,
    /// The two cells of a move that was not made.
    Refuse = 4,
    /// The cell that a ball has come down to, and the one that it came from. It marks the change before it.
    Fall = 5,
    /// The strings of a variable's name and value.
    Assign = 6,
    /// The string of a variable's name.
    Forget = 7,
    /// The index of the calls in progress.
    Calls = 8,
    /// The output's length in UTF-16 units.
    Print = 9,
}

#[derive(Clone, Copy)]
pub struct Cap {
    steps: usize,
    bytes: usize,
}

/// docs/debugger.md states both.
impl Cap {
    pub const ALONE: Self = Self { steps: 250_000, bytes: 24 << 20 };
    pub const IN_A_REPORT: Self = Self { steps: 20_000, bytes: 1 << 20 };
}

/// Innermost first, each with its line, and whether there are more.
pub type Calls = (Vec<(Text, usize)>, bool);

pub struct Tape {
    /// A step is its line, then three numbers for each change that led to it. The last one is the run's end.
    pub steps: Vec<Vec<usize>>,
    pub strings: Interned<String>,
    pub calls: Interned<Calls>,
    pub output: String,
    pub left_out: u64,
    pub source: Arc<Source>,
    /// The field as the run found it, if its world has one.
    pub start: Option<Field>,
    cap: Cap,
    bytes: usize,
    stepper: Stepper,
    /// The changes since the latest step.
    changes: Vec<usize>,
    // The state that the tape has reached.
    field: Field,
    latest_removed: Option<(Cell, u8)>,
    variables: Vec<(usize, usize)>,
    latest_calls: Option<usize>,
    printed_bytes: usize,
    printed_units: usize,
}

/// Numbers things in the order of their first use.
pub struct Interned<T>(HashMap<T, usize>);

impl<T: std::hash::Hash + Eq> Interned<T> {
    /// A new thing adds its `size` to `bytes`.
    fn index(&mut self, thing: T, size: usize, bytes: &mut usize) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert_with(|| {
            *bytes += size + NUMBER_BYTES;
            next
        })
    }

    pub fn in_order(&self) -> Vec<&T> {
        let mut things: Vec<_> = self.0.iter().collect();
        things.sort_unstable_by_key(|&(_, index)| index);
        things.into_iter().map(|(thing, _)| thing).collect()
    }
}

impl Tracer for Rc<RefCell<Tape>> {
    fn statement(&mut self, vm: &mut Vm, span: Span) -> ControlFlow<()> {
        let tape = &mut *self.borrow_mut();
        let begins_step = tape.stepper.advance(vm, &tape.source, span);
        if tape.left_out > 0 {
            tape.left_out += u64::from(begins_step);
            return ControlFlow::Continue(());
        }
        tape.note_events(vm);
        if tape.bytes >= tape.cap.bytes || (begins_step && tape.steps.len() >= tape.cap.steps) {
            tape.left_out = 1;
            tape.world(vm).into_iter().for_each(|world| world.log = None);
        } else if begins_step {
            tape.note_output(&vm.output.text[tape.printed_bytes..]);
            tape.close_step(vm, tape.stepper.line());
        }
        ControlFlow::Continue(())
    }
}

impl Tape {
    pub fn new(vm: &mut Vm, source: Arc<Source>, start: Option<Field>, cap: Cap) -> Self {
        if start.is_some() {
            vm.world::<FieldWorld>().log = Some(Vec::new());
        }
        Self {
            steps: Vec::new(),
            strings: Interned(HashMap::new()),
            calls: Interned(HashMap::new()),
            output: String::new(),
            left_out: 0,
            source,
            cap,
            bytes: 0,
            stepper: Stepper::default(),
            changes: Vec::new(),
            field: start.clone().unwrap_or_else(|| Field::empty(1, 1)),
            start,
            latest_removed: None,
            variables: Vec::new(),
            latest_calls: None,
            printed_bytes: 0,
            printed_units: 0,
        }
    }

    /// Adds the state in which the run ended, whatever was left out before it.
    pub fn finish(&mut self, vm: &mut Vm, output: &str) {
        self.note_events(vm);
        if let Some(FieldWorld { field, .. }) = self.world(vm) {
            for cell in field.differences(&self.field) {
                self.add(Change::Write, self.number(cell), field[cell].into());
            }
        }
        self.note_output(&shorten(&output[output.floor_char_boundary(self.printed_bytes)..], LATE_OUTPUT_CHARACTERS));
        let line = vm.active_calls().next().map_or(0, |call| self.source.line_of(call.span.start));
        self.close_step(vm, line);
    }

    fn world<'a>(&self, vm: &'a mut Vm) -> Option<&'a mut FieldWorld> {
        self.start.as_ref().map(|_| vm.world())
    }

    fn add(&mut self, change: Change, first: usize, second: usize) {
        self.changes.extend([change as usize, first, second]);
        self.bytes += 3 * NUMBER_BYTES;
    }

    /// Cells are numbered as they are drawn: by rows, from the top.
    fn number(&self, cell: Cell) -> usize {
        (self.field.height() - 1 - cell.y as usize) * self.field.width() + cell.x as usize
    }

    fn note_events(&mut self, vm: &mut Vm) {
        for event in self.world(vm).and_then(|world| world.log.as_mut()).map(std::mem::take).unwrap_or_default() {
            match event {
                Event::Read(cell) => self.add(Change::Read, self.number(cell), 0),
                Event::Write { cell, old, new } => self.note_write(cell, old, new),
                Event::Pop { ref cells, .. } => {
                    cells.iter().for_each(|&cell| self.add(Change::Pop, self.number(cell), 0))
                }
                Event::Move { step, made } if self.field.holds(step) => {
                    let (from, to) = (self.number(step.from), self.number(step.to()));
                    self.add(if made { Change::Swap } else { Change::Refuse }, from, to);
                    let down = if step.direction == Direction::Up { step.reversed() } else { step };
                    let drops = down.direction == Direction::Down && self.field[down.to()] == 0;
                    if made && drops && self.field[down.from] != 0 {
                        self.add(Change::Fall, self.number(down.to()), self.number(down.from));
                    }
                }
                Event::Move { .. } => {}
            }
            event.apply(&mut self.field);
        }
    }

    /// A program makes a ball fall with two calls of `set`, in either order.
    fn note_write(&mut self, cell: Cell, old: u8, new: u8) {
        self.add(Change::Write, self.number(cell), new.into());
        let removed = std::mem::replace(&mut self.latest_removed, (new == 0 && old != 0).then_some((cell, old)));
        if old != 0 || new == 0 {
            return;
        }
        let column = (cell.y + 1..self.field.height() as i32).map(|y| Cell::new(cell.x, y));
        let nearest = column.map(|above| (above, self.field[above])).find(|&(_, ball)| ball != 0);
        let is_source = |&(from, ball): &(Cell, u8)| from.x == cell.x && from.y > cell.y && ball == new;
        if let Some((from, _)) = removed.into_iter().chain(nearest).find(is_source) {
            self.add(Change::Fall, self.number(cell), self.number(from));
        }
    }

    fn note_output(&mut self, printed: &str) {
        if printed.is_empty() {
            return;
        }
        let shown = safe_text(printed);
        self.printed_bytes += printed.len();
        self.printed_units += shown.encode_utf16().count();
        self.bytes += shown.len();
        self.output += &shown;
        self.add(Change::Print, self.printed_units, 0);
    }

    fn note_variables(&mut self, vm: &Vm) {
        let mut intern = |text: &str| self.strings.index(safe_line(text), text.len(), &mut self.bytes);
        let now: Vec<(usize, usize)> = variables(vm)
            .into_iter()
            .map(|(name, value)| (intern(name), intern(&vm.preview(value, VALUE_BYTES))))
            .collect();
        let before = std::mem::take(&mut self.variables);
        if now != before {
            for &(name, _) in before.iter().filter(|(name, _)| now.iter().all(|(kept, _)| kept != name)) {
                self.add(Change::Forget, name, 0);
            }
            for &(name, value) in now.iter().filter(|variable| !before.contains(variable)) {
                self.add(Change::Assign, name, value);
            }
        }
        self.variables = now;
    }

    fn note_calls(&mut self, vm: &Vm) {
        let mut shown = calls(vm, MOST_CALLS + 1);
        let has_more = shown.len() > MOST_CALLS;
        shown.truncate(MOST_CALLS);
        // The innermost line is the step's own.
        shown.iter_mut().take(1).for_each(|(_, line)| *line = 0);
        let size = shown.iter().map(|(name, _)| name.ru.len() + 3 * NUMBER_BYTES).sum();
        let index = self.calls.index((shown, has_more), size, &mut self.bytes);
        if self.latest_calls.replace(index) != Some(index) {
            self.add(Change::Calls, index, 0);
        }
    }

    fn close_step(&mut self, vm: &Vm, line: usize) {
        self.note_variables(vm);
        self.note_calls(vm);
        self.bytes += 2 * NUMBER_BYTES;
        self.steps.push(std::iter::once(line).chain(self.changes.drain(..)).collect());
    }
}
