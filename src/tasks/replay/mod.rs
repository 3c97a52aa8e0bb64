//! The replay page: a recorded run, and the one file that plays it.

mod page;
mod tape;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use self::page::Scenery;
pub use self::tape::Cap;
use self::tape::Tape;
use crate::base::diagnostic::Lang;
use crate::base::source::Source;
use crate::lang::vm::Vm;
use crate::worlds::field::Field;

pub struct Recorder(Rc<RefCell<Tape>>);

impl Recorder {
    /// Records the machine's next run. `field` is the one in its world, if it has one.
    pub fn start(vm: &mut Vm, source: &Arc<Source>, field: Option<Field>, cap: Cap) -> Self {
        let tape = Rc::new(RefCell::new(Tape::new(vm, Arc::clone(source), field, cap)));
        vm.tracer = Some(Box::new(Rc::clone(&tape)));
        Self(tape)
    }

    /// The page for the run that has just ended with this output.
    pub fn page(self, vm: &mut Vm, output: &str, scenery: Scenery, lang: Lang) -> String {
        self.stop(vm, output);
        page::render(&self.0.borrow(), scenery, lang)
    }

    /// The JSON that the page would play, and how many steps it leaves out.
    pub fn data(self, vm: &mut Vm, output: &str, lang: Lang) -> (String, u64) {
        self.stop(vm, output);
        let tape = self.0.borrow();
        (page::data(&tape, lang), tape.left_out)
    }

    fn stop(&self, vm: &mut Vm, output: &str) {
        vm.tracer = None;
        self.0.borrow_mut().finish(vm, output);
    }
}
