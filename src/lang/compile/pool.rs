//! The program's tables, each entry stored once.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Result, messages};
use crate::base::diagnostic::Diagnostic;
use crate::lang::bytecode::*;
use crate::lang::vm::Native;

#[derive(Clone)]
pub struct Pool {
    pub code: Code,
    pub natives: Vec<Native>,
    constants: HashMap<Constant, u16>,
    shapes: HashMap<Shape, u16>,
    overloads: HashMap<Overloads, u16>,
    sites: HashMap<Site, u16>,
    /// Calls before this position have their callee's entry; later ones still hold an `unlinked_entry`.
    linked: usize,
}

/// An index past 16 bits is never run: `link` refuses the program.
fn append<T>(table: &mut Vec<T>, item: T) -> u16 {
    table.push(item);
    (table.len() - 1) as u16
}

fn intern<T: Clone + Eq + Hash>(known: &mut HashMap<T, u16>, table: &mut Vec<T>, item: T) -> u16 {
    *known.entry(item).or_insert_with_key(|item| append(table, item.clone()))
}

/// What `CallExact` holds until `link`: the function, and a bit for each argument that already has its shape.
pub fn unlinked_entry(function: FunctionId, conformed: u16) -> u32 {
    u32::from(conformed) << FunctionId::BITS | u32::from(function)
}

impl Pool {
    pub fn new() -> Self {
        let mut pool = Self {
            code: Code::default(),
            natives: Vec::new(),
            constants: HashMap::new(),
            shapes: HashMap::new(),
            overloads: HashMap::new(),
            sites: HashMap::new(),
            linked: 0,
        };
        for shape in Shape::FIXED {
            pool.shape(shape);
        }
        pool.class(Class { name: "Object".to_owned(), ..Class::default() });
        for (kind, name) in ErrorKind::ALL {
            let parent = (kind != ErrorKind::General).then(|| ErrorKind::General.class());
            pool.class(Class { name: name.to_owned(), parent, is_error: true, ..Class::default() });
        }
        pool
    }

    pub fn constant(&mut self, constant: Constant) -> ConstantId {
        intern(&mut self.constants, &mut self.code.constants, constant)
    }

    pub fn text(&mut self, text: &str) -> ConstantId {
        self.constant(Constant::Text(text.to_owned()))
    }

    pub fn shape(&mut self, shape: Shape) -> ShapeId {
        ShapeId(intern(&mut self.shapes, &mut self.code.shapes, shape))
    }

    pub fn overloads(&mut self, overloads: Overloads) -> OverloadsId {
        intern(&mut self.overloads, &mut self.code.overloads, overloads)
    }

    pub fn site(&mut self, site: Site) -> SiteId {
        intern(&mut self.sites, &mut self.code.sites, site)
    }

    pub fn class(&mut self, class: Class) -> ClassId {
        append(&mut self.code.classes, class)
    }

    pub fn global(&mut self, name: &str) -> u16 {
        append(&mut self.code.globals, name.to_owned())
    }

    pub fn failure(&mut self, kind: ErrorKind, diagnostic: Diagnostic) -> u16 {
        append(&mut self.code.failures, (kind, diagnostic))
    }

    pub fn native(&mut self, native: Native) -> u16 {
        let known = self.natives.iter().position(|&other| std::ptr::fn_addr_eq(other, native));
        known.map_or_else(|| append(&mut self.natives, native), |index| index as u16)
    }

    /// An id for a function whose body comes later.
    pub fn reserve_function(&mut self) -> FunctionId {
        append(&mut self.code.functions, Function::default())
    }

    pub fn link(&mut self) -> Result<()> {
        let Code { instructions, constants, functions, classes, overloads, sites, shapes, globals, failures, .. } =
            &mut self.code;
        let sizes = [
            constants.len(),
            functions.len(),
            classes.len(),
            overloads.len(),
            sites.len(),
            shapes.len(),
            globals.len(),
            failures.len(),
        ];
        if sizes.into_iter().any(|size| size > usize::from(u16::MAX)) {
            return Err(Diagnostic::error(messages::too_large()));
        }
        for position in self.linked..instructions.len() {
            if let Instruction::CallExact { to, first, entry } = instructions[position] {
                let (function, conformed) = (entry as FunctionId, entry >> FunctionId::BITS);
                let start = functions[usize::from(function)].entry;
                let is_done = |instruction: &&Instruction| {
                    matches!(**instruction, Instruction::Conform { to, from, .. }
                        if to == from && conformed.checked_shr(to.into()).is_some_and(|bits| bits & 1 != 0))
                };
                let prologue = &instructions[start as usize..][..functions[usize::from(function)].conforms.into()];
                let entry = start + prologue.iter().take_while(is_done).count() as u32;
                instructions[position] = Instruction::CallExact { to, first, entry };
            }
        }
        self.linked = instructions.len();
        Ok(())
    }
}
