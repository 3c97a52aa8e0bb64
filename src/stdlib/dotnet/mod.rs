use super::Shelf;

pub const SHELF: Shelf = Shelf { tables: &[], preludes: &[] };
