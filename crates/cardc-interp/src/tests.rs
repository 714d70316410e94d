use cardc_ir::Slot;

use crate::{Generator, Object, Origin, Scope, Seat, Value};

#[test]
fn a_seed_fixes_a_shuffle_and_another_seed_changes_it() {
    let shuffled = |seed| {
        let mut items: Vec<u32> = (0..60).collect();
        Generator::new(seed).shuffle(&mut items);
        items
    };
    assert_eq!(shuffled(1), shuffled(1));
    assert_ne!(shuffled(1), shuffled(2));
    let mut sorted = shuffled(1);
    sorted.sort_unstable();
    assert_eq!(sorted, (0..60).collect::<Vec<u32>>());
}

#[test]
fn each_face_of_a_die_is_as_likely_as_the_others() {
    let (mut generator, mut counts) = (Generator::new(7), [0; 6]);
    for _ in 0..60_000 {
        counts[generator.below(6)] += 1;
    }
    // The standard deviation of each count is 91.
    assert!(counts.iter().all(|count| (9_550..=10_450).contains(count)), "{counts:?}");
}

#[test]
fn a_copy_of_a_scope_keeps_its_own_slots() {
    let mut first = Scope::new(Object(1), Seat(0), Origin { card: 0, ability: 0 });
    first.bind(Slot(0), Value::Number(1));
    let mut second = first.clone();
    second.bind(Slot(0), Value::Number(2));
    assert_eq!(first.get(Slot(0)), Some(&Value::Number(1)));
    assert_eq!(second.get(Slot(0)), Some(&Value::Number(2)));
    assert!(first.objects(Slot(9)).is_empty());
}
