//! Machines that all make the same run, whatever the user typed for the first of them to read.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Result;
use crate::lang::runtime::{Input, Limits, LineSource};
use crate::lang::vm::Vm;
use crate::tasks::match3::grade::{Judgement, Launch};
use crate::worlds::field::FieldWorld;
use crate::worlds::field::{Field, Reading};

pub struct Reruns {
    pub launch: Launch,
    typed: Rc<RefCell<Typed>>,
}

struct Typed {
    /// `None` stands for the end of the input.
    lines: Vec<Option<String>>,
    more: LineSource,
}

impl Reruns {
    pub fn new(launch: Launch, more: LineSource) -> Self {
        Self { launch, typed: Rc::new(RefCell::new(Typed { lines: Vec::new(), more })) }
    }

    /// A machine of its own, ready to run from the start.
    pub fn machine(&mut self) -> Vm {
        let world = Box::new(FieldWorld::new(Field::empty(1, 1), None, Reading::default()));
        let spare = Vm::new(Arc::clone(&self.launch.submission.compiled.program), Limits::default(), world);
        let mut vm = std::mem::replace(self.launch.prepare(), spare);
        if self.launch.lacks_input() {
            let (typed, mut taken) = (Rc::clone(&self.typed), 0);
            vm.input = Input::on_demand(Box::new(move || {
                let Typed { lines, more } = &mut *typed.borrow_mut();
                if taken == lines.len() {
                    lines.push(more());
                }
                taken += 1;
                lines[taken - 1].clone()
            }));
        }
        vm
    }

    /// `None` with no part.
    pub fn judge(&mut self) -> Result<Option<Judgement>> {
        if self.launch.scene.part.is_none() {
            return Ok(None);
        }
        self.launch.prepare();
        let run = self.launch.run();
        self.launch.judge(&run)
    }
}
