fn settled(lines: &str) -> String {
    crate::scenario::tests::settled::<super::Statement>("swu", lines)
}

#[test]
fn facts_are_given_and_expected() {
    let cases = [
        ("phase: regroup", "Phase(Regroup)"),
        ("initiative: two", "Initiative(Two)"),
        ("Active Player: one", "Active(One)"),
        ("two leader: \"Ready, Aim\"", "Fixture(Leader(Two), <Ready, Aim>)"),
        ("one hand:", "Zone(One, Hand, [])"),
        ("one resources: Order: Halt, 4", "Zone(One, Resources, [Card(<Order: Halt>), Blanks(4)])"),
        ("one ready resources: 2", "ReadyResources(One, 2)"),
        ("two base damage: 5", "Damage(<two base>, 5)"),
        ("Tug #2 exhausted: yes", "Exhausted(<Tug #2>, true)"),
        ("Tug upgrades: Ox, one leader", "Upgrades(<Tug>, [<Ox>, <one leader>])"),
        ("Tug captives:", "Captives(<Tug>, [])"),
        ("Tug owner: two", "Owner(<Tug>, Two)"),
    ];
    for (line, fact) in cases {
        assert_eq!(settled(&format!("given {line}")), format!("Given({fact})"));
        assert_eq!(settled(&format!("expect {line}")), format!("Expect(Fact({fact}))"));
    }
}

#[test]
fn a_number_alone_gives_blanks_and_expects_a_count() {
    assert_eq!(settled("given one deck: 3"), "Given(Zone(One, Deck, [Blanks(3)]))");
    assert_eq!(settled("expect one deck: 3"), "Expect(Count(One, Deck, 3))");
}

#[test]
fn some_things_are_only_expected() {
    let cases = [
        ("Raw Power power: 2", "Power(<Raw Power>, 2)"),
        ("Tug HP: 0", "Hp(<Tug>, 0)"),
        ("Tug keywords: Raid 3, Sentinel", "Keywords(<Tug>, [(\"Raid\", Some(3)), (\"Sentinel\", None)])"),
        ("Tug controller: two", "Controller(<Tug>, Two)"),
        ("one leader zone: base zone", "Zone(<one leader>, BaseZone)"),
        ("winner: draw", "Winner(Draw)"),
    ];
    for (line, expected) in cases {
        assert_eq!(settled(&format!("expect {line}")), format!("Expect({expected})"));
        assert_eq!(settled(&format!("given {line}")), "this can be expected, but not given");
    }
}

#[test]
fn moves_are_settled_against_the_pool() {
    let cases = [
        (
            "plays Come out on Top",
            "Play(Play { card: <Come out on Top>, using: None, as_pilot: false, on: None, exploiting: [] })",
        ),
        (
            "plays Ox using Smuggle as a pilot on Come out on Top exploiting Tug, Tug #2",
            "Play(Play { card: <Ox>, using: Some(\"Smuggle\"), as_pilot: true, on: Some(<Come out on Top>), \
             exploiting: [<Tug>, <Tug #2>] })",
        ),
        ("attacks two base with Run with Ox", "Attack { target: <two base>, attacker: <Run with Ox> }"),
        ("uses Order: Halt: 2", "Use { card: <Order: Halt>, ability: Some(Number(2)) }"),
        ("deploys one leader on Tug", "Deploy { leader: <one leader>, on: Some(<Tug>) }"),
        ("takes the initiative", "TakeInitiative"),
        ("passes", "Pass"),
        ("chooses Tug, two, 3, option 2", "Choose([Named(<Tug>), Named(<two>), Number(3), Option(2)])"),
        ("assigns 1 to Ready, Aim, 2 to two base", "Assign([(1, <Ready, Aim>), (2, <two base>)])"),
        ("names Ice Crawler", "Name(\"Ice Crawler\")"),
        ("goes first", "First(One)"),
        ("lets two go first", "First(Two)"),
        ("resolves Tug: Ambush", "Resolve { card: <Tug>, ability: Some(Keyword(\"Ambush\")) }"),
        ("resources Tug, Ox", "Resource([<Tug>, <Ox>])"),
    ];
    for (line, action) in cases {
        assert_eq!(settled(&format!("one {line}")), format!("Move(One, {action})"));
    }
    assert_eq!(settled("two cannot pass"), "Cannot(Two, Pass)");
    assert_eq!(settled("two cannot go first"), "Cannot(Two, First(Two))");
}

#[test]
fn faults_are_named() {
    let cases = [
        ("one plays Tug on Oxx", "no card in the pool is named \"Oxx\""),
        ("one atacks Tug with Ox", "\"atacks\" is not a move; did you mean \"attacks\"?"),
        ("one takes Tug", "write this move as \"takes the initiative\""),
        ("one assigns Tug", "write this move as \"assigns N to CARD, ...\""),
        ("given one base damge: 1", "\"damge\" is not something that a card has; did you mean \"damage\"?"),
        ("given one hnad: Tug", "\"hnad\" is not something that a player has; did you mean \"hand\"?"),
        ("given one deck: 10000", "\"10000\" is not a number from 0 to 9999"),
        ("given initiative: dark", "\"dark\" does not fit here; write one or two"),
        ("until: turn ends", "play cannot stop at \"turn ends\"; write action ends, regroup phase or next round"),
        ("until next round", "\"until\" needs a colon after it"),
        (
            "expect one hand:\ngiven one hand: Ox",
            "a \"given\" line must come before the first move, \"until\" or \"expect\"",
        ),
    ];
    for (line, message) in cases {
        assert_eq!(settled(line), message);
    }
}
