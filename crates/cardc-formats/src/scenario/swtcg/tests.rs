fn settled(lines: &str) -> String {
    crate::scenario::tests::settled::<super::Statement>("swtcg", lines)
}

#[test]
fn facts_are_given_and_expected() {
    let cases = [
        ("dark force: 3", "Force(Dark, 3)"),
        ("Light  Build Points : 0", "BuildPoints(Light, 0)"),
        ("dark hand:", "Zone(Dark, Hand, [])"),
        ("dark build zone: Order: Halt, Tug #2", "Zone(Dark, BuildZone, [<Order: Halt>, <Tug #2>])"),
        (
            r#"light space: "Ready, Aim" #2, "Lefty" Oss"#,
            r#"Zone(Light, Arena(Space), [<Ready, Aim #2>, <"Lefty" Oss>])"#,
        ),
        ("Dark Ox damage: 2", "Damage(<Dark Ox>, 2)"),
        ("Order: Halt build counters: 1", "BuildCounters(<Order: Halt>, 1)"),
        ("Raw Power Charge counters: 1", "Counters(<Raw Power>, \"charge\", 1)"),
        ("Tug #2 dark side counters: 1", "Counters(<Tug #2>, \"dark side\", 1)"),
        ("Tug tapped: no", "Tapped(<Tug>, false)"),
        ("Tug controller: light", "Controller(<Tug>, Light)"),
        ("Tug pilot: Oru Tal (A)", "Pilots(<Tug>, [<Oru Tal (A)>])"),
        ("Tug equipment:", "Equipment(<Tug>, [])"),
        ("Tug beneath: Ox", "Beneath(<Tug>, [<Ox>])"),
        ("Tug under: Order: Halt, Ox", "Under(<Tug>, [<Order: Halt>, <Ox>])"),
    ];
    for (line, fact) in cases {
        assert_eq!(settled(&format!("given {line}")), format!("Given(Fact({fact}))"));
        assert_eq!(settled(&format!("until: step ends\nexpect {line}")), format!("Expect(Fact({fact}))"));
    }
}

#[test]
fn some_things_are_only_expected() {
    let cases = [
        ("Raw Power power: -1", "Stat(<Raw Power>, Power, -1)"),
        ("Tug zone: out of game", "Zone(<Tug>, OutOfGame)"),
        ("dark out of game: Tug", "Fact(Zone(Dark, OutOfGame, [<Tug>]))"),
        ("winner: none", "Winner(None)"),
        ("winner: dark", "Winner(Some(Dark))"),
        ("stopped: Tug, Ox", "Stopped([<Tug>, <Ox>])"),
    ];
    for (line, expected) in cases {
        assert_eq!(settled(&format!("until: turn ends\nexpect {line}")), format!("Expect({expected})"));
        assert_eq!(settled(&format!("given {line}")), "this can be expected, but not given");
    }
}

#[test]
fn steps_dice_and_denials() {
    let cases = [
        ("given step: setup", "Given(Step(Setup))"),
        ("given step: Light retreat", "Given(Step(Retreat(Light)))"),
        ("until: Ground battle", "Until(Step(ArenaBattle(Ground)))"),
        ("until: next choice", "Until(NextChoice)"),
        ("dice: 6 1  4, 2", "Dice([6, 1, 4, 2])"),
        ("light cannot detach Tug", "Cannot(Light, Detach(<Tug>))"),
        ("light cannot attack Tug with Ox", "Cannot(Light, Attack { defender: <Tug>, attacker: <Ox> })"),
    ];
    for (line, statement) in cases {
        assert_eq!(settled(line), statement);
    }
}

#[test]
fn moves_are_settled_against_the_pool() {
    let cases = [
        ("attacks Run with Ox with Tug #2", "Attack { defender: <Run with Ox>, attacker: <Tug #2> }"),
        ("attacks Tug with Run with Ox", "Attack { defender: <Tug>, attacker: <Run with Ox> }"),
        ("plays Ready, Aim enhanced", "Play { card: <Ready, Aim>, enhanced: true, other_cost: false }"),
        ("uses Order: Halt", "Use { card: <Order: Halt>, ability: None }"),
        ("uses Order: Halt: 2", "Use { card: <Order: Halt>, ability: Some(Number(2)) }"),
        ("uses Tug #2: Hidden Cost", "Use { card: <Tug #2>, ability: Some(Keyword(\"Hidden Cost\")) }"),
        ("deploys Come out on Top", "Deploy { card: <Come out on Top>, place: None, host: None, other_cost: false }"),
        (
            "deploys Oru Tal (A) on top",
            "Deploy { card: <Oru Tal (A)>, place: Some(OnTop), host: None, other_cost: false }",
        ),
        (
            "deploys Road to Space to build zone",
            "Deploy { card: <Road to Space>, place: Some(BuildZone), host: None, other_cost: false }",
        ),
        (
            "completes Tug enhanced to Space",
            "Complete { card: <Tug>, enhanced: true, arena: Some(Space), other_cost: false }",
        ),
        ("plays Tug for its other cost", "Play { card: <Tug>, enhanced: false, other_cost: true }"),
        (
            "completes Tug for its other cost",
            "Complete { card: <Tug>, enhanced: false, arena: None, other_cost: true }",
        ),
        (
            "deploys Tug beneath Ox #2 for its other cost",
            "Deploy { card: <Tug>, place: Some(Beneath), host: Some(<Ox #2>), other_cost: true }",
        ),
        ("chooses ability 1, ability 2 of Ox", "Choose([Ability(1, None), Ability(2, Some(<Ox>))])"),
        ("builds 2 on Come out on Top", "Build { counters: 2, card: <Come out on Top> }"),
        ("moves Tug to the Ground arena", "Move { card: <Tug>, to: Arena(Ground) }"),
        ("moves Tug to Road to Space", "Move { card: <Tug>, to: Unit(<Road to Space>) }"),
        ("moves Tug to build zone", "Move { card: <Tug>, to: BuildZone }"),
        ("equips Road to Space to Ox", "Equip { card: <Road to Space>, unit: <Ox> }"),
        ("retreats Tug", "Retreat(<Tug>)"),
        ("rearranges Tug", "Rearrange(<Tug>)"),
        ("accepts", "Accept"),
        ("declines", "Decline"),
        ("chooses Tug #2, Droid, 3, option 2", "Choose([Named(<Tug #2>), Named(<Droid>), Number(3), Option(2)])"),
        ("assigns 3 to Road to Space", "Assign { amount: 3, card: <Road to Space> }"),
        ("rerolls 1 2", "Reroll([1, 2])"),
        ("bids 0", "Bid(0)"),
        ("resolves draw", "ResolveDraw"),
        ("resolves Tug: Upkeep", "Resolve { card: <Tug>, ability: Some(Keyword(\"Upkeep\")) }"),
        ("mulligans Tug, Ox", "Mulligan([<Tug>, <Ox>])"),
        ("puts Tug face down", "Put { card: <Tug>, place: Some(FaceDown) }"),
    ];
    for (line, action) in cases {
        assert_eq!(settled(&format!("dark {line}")), format!("Move(Dark, {action})"));
    }
}

#[test]
fn faults_are_named() {
    let cases = [
        ("", "this scenario has no lines"),
        ("dark deploys Tugg on top", "no card in the pool is named \"Tugg\""),
        ("dark atacks Tug with Ox", "\"atacks\" is not a move; did you mean \"attacks\"?"),
        ("dark attacks Tug", "write this move as \"attacks DEFENDER with ATTACKER\""),
        ("dark accepts Tug", "write this move as \"accepts\""),
        ("dark bids 99999999999", "\"99999999999\" is not a number from 0 to 9999"),
        ("dark plays Tug #0", "copies, abilities and options are counted from 1"),
        ("dice: 7", "\"7\" is not a face of a die; write numbers from 1 to 6, with spaces between"),
        ("given Tug damge: 1", "\"damge\" is not something that a card has; did you mean \"damage\"?"),
        ("given dark hnad: Tug", "\"hnad\" is not something that a player has; did you mean \"hand\"?"),
        ("given Tug tapped: maybe", "\"maybe\" does not fit here; write yes or no"),
        ("given dark hand: Tug,, Ox", "a card's name is missing"),
        ("given dark hand: \"Tug, Ox", "the quote at the start of \"Tug, Ox is not closed"),
        ("gievn dark force: 1", "\"gievn\" is not the start of a scenario line; did you mean \"given\"?"),
        ("dark accepts\ngiven dark force: 1", "a \"given\" line must come before the first move or \"until\""),
        ("dark accepts\nexpect dark force: 1", "an \"expect\" needs an \"until:\" line before it, to say when to look"),
    ];
    for (line, message) in cases {
        assert_eq!(settled(line), message);
    }
}
