//! Finds built-ins by name. Each library is indexed when it is first searched.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::prelude::{self, Definition};
use super::{Builtin, Help, Role, Shelf};
use crate::lang::bytecode::Kinds;

/// One name of a row or of a prelude definition.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub name: &'static str,
    pub role: Role,
    pub body: Body,
}

#[derive(Clone, Copy, Debug)]
pub enum Body {
    Row(&'static Builtin),
    Prelude { definition: &'static Definition, kinds: &'static str },
}

impl Listing {
    /// Of the leading arguments, a receiver included.
    pub fn kinds(&self) -> Vec<Kinds> {
        match self.body {
            Body::Row(row) if matches!(row.role, Role::Method | Role::Property) => {
                [&[row.receiver], row.kinds].concat()
            }
            Body::Row(row) => row.kinds.to_vec(),
            Body::Prelude { kinds, .. } => prelude::parse_kinds(kinds),
        }
    }

    pub fn help(&self) -> Option<Help> {
        match self.body {
            Body::Row(row) => row.help,
            Body::Prelude { .. } => None,
        }
    }

    pub fn is_unsupported(&self) -> bool {
        matches!(self.body, Body::Row(Builtin { native: None, .. }))
    }

    /// Whether completion and "did you mean" may offer it.
    pub fn is_public(&self) -> bool {
        !self.name.starts_with("__") && !self.is_unsupported()
    }
}

/// A shelf with its index. Declare one as a `static`.
pub struct Library {
    shelf: Shelf,
    definitions: OnceLock<Vec<Definition>>,
    listings: OnceLock<Vec<Listing>>,
    exact: OnceLock<HashMap<&'static str, Vec<Listing>>>,
    folded: OnceLock<HashMap<String, Vec<Listing>>>,
}

impl Library {
    pub const fn new(shelf: Shelf) -> Self {
        Self {
            shelf,
            definitions: OnceLock::new(),
            listings: OnceLock::new(),
            exact: OnceLock::new(),
            folded: OnceLock::new(),
        }
    }

    pub fn definitions(&'static self) -> &'static [Definition] {
        self.definitions.get_or_init(|| self.shelf.preludes.iter().copied().flat_map(prelude::split).collect())
    }

    /// Rows first, then the prelude, each in its own order.
    pub fn listings(&'static self) -> &'static [Listing] {
        self.listings.get_or_init(|| {
            let mut listings = Vec::new();
            for row in self.shelf.tables.iter().copied().flatten() {
                listings.extend(row.names.iter().map(|name| Listing { name, role: row.role, body: Body::Row(row) }));
            }
            for definition in self.definitions() {
                for header in definition.headers() {
                    let body = Body::Prelude { definition, kinds: header.kinds };
                    listings.extend(header.names.iter().map(|name| Listing { name, role: header.role, body }));
                }
            }
            listings
        })
    }

    pub fn find(&'static self, name: &str) -> &'static [Listing] {
        self.exact.get_or_init(|| self.grouped(|name| name)).get(name).map_or(&[], Vec::as_slice)
    }

    /// Finds a name in any letter case, given in lower case.
    pub fn find_folded(&'static self, lower: &str) -> &'static [Listing] {
        self.folded.get_or_init(|| self.grouped(str::to_lowercase)).get(lower).map_or(&[], Vec::as_slice)
    }

    fn grouped<K: Eq + std::hash::Hash>(&'static self, key: impl Fn(&'static str) -> K) -> HashMap<K, Vec<Listing>> {
        let mut groups: HashMap<K, Vec<Listing>> = HashMap::with_capacity(self.listings().len());
        for listing in self.listings() {
            groups.entry(key(listing.name)).or_default().push(*listing);
        }
        groups
    }
}
