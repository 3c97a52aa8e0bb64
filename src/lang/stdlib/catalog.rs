//! Finds built-ins by name. Each library is indexed when it is first searched.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::prelude::{self, Definition};
use super::{Builtin, Help, Role, Shelf};
use crate::base::lexicon::WordMap;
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

/// The listings of each name. Most names have one, which is not copied.
type Index = WordMap<Cow<'static, str>, Cow<'static, [Listing]>>;

/// A shelf with its index. Declare one as a `static`.
pub struct Library {
    shelf: Shelf,
    definitions: OnceLock<Vec<Definition>>,
    listings: OnceLock<Vec<Listing>>,
    exact: OnceLock<Index>,
    folded: OnceLock<Index>,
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
        self.exact.get_or_init(|| self.grouped(Cow::Borrowed)).get(name).map_or(&[], |found| found)
    }

    /// Finds a name in any letter case, given in lower case.
    pub fn find_folded(&'static self, lower: &str) -> &'static [Listing] {
        let is_small = |name: &str| name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        let fold = |name: &'static str| if is_small(name) { name.into() } else { name.to_lowercase().into() };
        self.folded.get_or_init(|| self.grouped(fold)).get(lower).map_or(&[], |found| found)
    }

    fn grouped(&'static self, key: impl Fn(&'static str) -> Cow<'static, str>) -> Index {
        let mut groups = Index::with_capacity_and_hasher(self.listings().len(), Default::default());
        for listing in self.listings() {
            let group = groups.entry(key(listing.name)).and_modify(|group| group.to_mut().push(*listing));
            group.or_insert(std::slice::from_ref(listing).into());
        }
        groups
    }
}
