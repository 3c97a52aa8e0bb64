//! Looks names up in a dialect's libraries and in its world's.

use super::spelling::{Nearness, nearness};
use crate::lang::stdlib::{self, Body, Library, Listing, Role};
use crate::lang::syntax::Dialect;

pub const VALUES: &[Role] = &[Role::Function, Role::Constant];
pub const MEMBERS: &[Role] = &[Role::Method, Role::Property];

pub struct Shelves {
    libraries: Vec<&'static Library>,
    world: Option<&'static Library>,
    ignores_case: bool,
}

impl Shelves {
    pub fn new(dialect: Dialect, world: Option<&'static Library>, ignores_case: bool) -> Self {
        Self { libraries: stdlib::libraries(dialect), world, ignores_case }
    }

    /// Every language's libraries, which pseudo-code searches.
    pub fn of_all() -> Self {
        Self::new(Dialect::Pseudo, None, false)
    }

    pub fn has(&self, name: &str, roles: &[Role]) -> bool {
        let fits = |listings: &[Listing]| listings.iter().any(|listing| roles.contains(&listing.role));
        let all = || self.world.iter().chain(&self.libraries);
        all().any(|library| fits(library.find(name))) || {
            let (folded, count) =
                (name.to_lowercase(), if self.ignores_case { usize::MAX } else { self.world.iter().len() });
            all().take(count).any(|library| fits(library.find_folded(&folded)))
        }
    }

    /// Whether a built-in of this name may be given so many arguments.
    pub fn takes(&self, name: &str, count: usize) -> bool {
        let mut listings = self.world.iter().chain(&self.libraries).flat_map(|library| library.find(name));
        listings.any(|listing| !matches!(listing.body, Body::Row(row) if !(row.least..=row.most).contains(&count)))
    }

    pub fn names(&self, roles: &'static [Role]) -> impl Iterator<Item = &'static str> {
        let listings = self.world.iter().chain(&self.libraries).flat_map(|library| library.listings());
        listings.filter(move |listing| roles.contains(&listing.role) && listing.is_public()).map(|listing| listing.name)
    }

    /// Whether one of the classes that are written in the libraries' own preludes has this text.
    pub fn prelude_has(&self, text: &str) -> bool {
        let mut definitions = self.libraries.iter().flat_map(|library| library.definitions());
        definitions.any(|definition| definition.has_text(text))
    }

    /// The shortest path that ends in this name, such as `collections.deque`.
    pub fn qualified(&self, name: &str) -> Option<&'static str> {
        let module = |path: &'static str| Some((path.strip_suffix(name)?.strip_suffix('.')?, path));
        // `count` is that of `itertools` sooner than that of `list`, which is no module.
        let rank = |&(module, _): &(&str, &str)| {
            (!module.eq_ignore_ascii_case("math"), self.has(module, &[Role::Function]), module.len())
        };
        self.names(VALUES).filter_map(module).min_by_key(rank).map(|(_, path)| path)
    }

    /// The paths nearest to one of several parts, each part being near its own.
    pub fn near_path(&self, parts: &[&str]) -> Option<(Nearness, Vec<&'static str>)> {
        let measure = |path: &'static str| {
            let mut pairs = path.split('.').zip(parts).filter(|(meant, written)| meant != *written);
            let worst =
                pairs.try_fold(None, |worst, (meant, written)| Some(worst.max(Some(nearness(written, meant)?))));
            Some((worst??, path))
        };
        let mut near: Vec<_> =
            self.names(VALUES).filter(|path| path.split('.').count() == parts.len()).filter_map(measure).collect();
        near.sort_unstable();
        near.dedup();
        let best = near.first()?.0;
        Some((best, near.into_iter().take_while(|(nearness, _)| *nearness == best).map(|(_, path)| path).collect()))
    }
}
