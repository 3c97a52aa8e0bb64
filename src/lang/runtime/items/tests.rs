use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

type Make = fn(i64) -> Value;

#[test]
fn packed_and_untouched_items_behave_as_a_plain_vector() {
    let kinds: [(ShapeId, Make); 6] = [
        (ShapeId::UNTYPED, Value::Int),
        (ShapeId::INT, Value::Int),
        (ShapeId::LONG, |number| Value::Int(number << 40)),
        (ShapeId::REAL, |number| (number as f64).into()),
        (ShapeId::BOOL, |number| (number % 2 == 1).into()),
        (ShapeId::CHAR, |number| char::from(number as u8).into()),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (element, make) in kinds.into_iter().cycle().take(600) {
        let count = [30, 100, 700, 2000][random.random_range(0..4)];
        let (mut items, mut model) = (Items::filled(element, make(0), count), vec![make(0); count]);
        for _ in 0..20 {
            let value = if random.random_ratio(1, 20) { Value::Nil } else { make(random.random_range(0..3)) };
            let [a, b] = [(); 2].map(|()| random.random_range(0..model.len()));
            let (part, whole) = (a.min(b)..a.max(b), 0..model.len());
            match random.random_range(0..19) {
                0 => _ = (items.push(value), model.push(value)),
                1 => assert_eq!(items.pop(), model.pop()),
                2 => _ = (items.fill_part(part.clone(), value), model[part].fill(value)),
                3 => _ = (items.fill_part(whole, value), model.fill(value)),
                4 => _ = (items.swap(a, b), model.swap(a, b)),
                5 => _ = (items.reverse(), model.reverse()),
                6 => _ = (items.insert(a % 2, value), model.insert(a % 2, value)),
                7 => assert_eq!(items.remove(a % 2), model.remove(a % 2)),
                8 => assert_eq!(items[..], model),
                9 => assert_eq!(items.part(part.clone()), model[part]),
                10 => items.pack(element),
                11 => _ = (items.splice(a..a + 1, &[value; 2]), model.splice(a..=a, [value; 2]).count()),
                12 => _ = (items.splice_at_gap(a..a, &[value]), model.insert(a, value)),
                13 => _ = (items.splice_at_gap(a..a + 1, &[]), model.remove(a)),
                14 => _ = (items.splice_at_gap(0..1, &[]), model.remove(0)),
                15 => _ = (items.truncate(model.len() - 1), model.pop()),
                _ => _ = (items.set(a, value), model[a] = value),
            }
            assert_eq!((items.at(b), items.at(model.len())), (model.get(b).copied(), None));
            assert_eq!(items.to_vec(), model);
        }
    }
}

#[test]
fn an_int_takes_four_bytes_however_its_list_was_made() {
    let mut declared = Items::filled(ShapeId::INT, Value::Int(0), 10_000);
    declared.set(9_999, Value::Int(1));
    let mut grown = Items::from(vec![Value::Int(1); 10_000]);
    grown.pack(ShapeId::INT);
    grown.push(Value::Int(2));
    assert_eq!([declared, grown].map(|items| (items.width(), items.untouched_count())), [(4, 0); 2]);
}
