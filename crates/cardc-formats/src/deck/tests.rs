use cardc_source::Sources;

use crate::read_deck;

fn read(text: &str) -> Vec<String> {
    let mut sources = Sources::new();
    let file = sources.add_text("deck.txt", text);
    let (deck, diagnostics) = read_deck(&sources, file);
    let entries = deck.entries.iter().map(|entry| {
        let (at, set) = (sources.position(entry.span), entry.set.as_deref().unwrap_or("-"));
        format!("{}:{} {:?} {} <{}> {set}", at.line, at.column, entry.section, entry.count, entry.name)
    });
    let faults = diagnostics
        .iter()
        .map(|d| format!("{} {}[{}] {}", sources.position(d.span).line, d.severity, d.code, d.message));
    entries.chain(faults).collect()
}

#[test]
fn text_lists() {
    let text = "\u{FEFF}Count\tName\r\n3\tTug\tRIM\r\n 2x  9th Patrol \r// spare\n\nSUPPLY:\n1 x \"Bo \"\"Ace\"\"\"\n\
                Sideboard\n4.0 X Barge\nOutside the game:\n1 Depot {RIM}";
    assert_eq!(
        read(text),
        [
            "2:3 Main 3 <Tug> RIM",
            "3:6 Main 2 <9th Patrol> -",
            "7:6 Supply 1 <Bo \"Ace\"> -",
            "9:5 Sideboard 4 <X Barge> -",
            "11:3 Outside 1 <Depot {RIM}> -",
        ]
    );
}

#[test]
fn each_bad_line_is_reported() {
    assert_eq!(
        read("Rim rush\n\n9th Patrol\n0 Tug\n99999999999999999999 Tug\nMaybe:\n3,Tug\n1 Ox"),
        [
            "7:3 Main 3 <Tug> -",
            "8:3 Main 1 <Ox> -",
            "1 warning[deck-title] \"Rim rush\" has no count, and is read as the deck's title",
            "3 error[missing-count] \"9th Patrol\" is not a count and a card's name",
            "4 error[count-out-of-range] \"0\" is not a count from 1 to 999",
            "5 error[count-out-of-range] \"99999999999999999999\" is not a count from 1 to 999",
            "6 error[unknown-deck-section] a deck has no section \"Maybe\"",
        ]
    );
}

#[test]
fn a_damaged_count_is_neither_comment_nor_title() {
    assert_eq!(
        read("# Rim\n#N/A\tTug\n\n1\tOx\tRIM\tspare"),
        [
            "2 error[missing-count] \"#N/A\tTug\" is not a count and a card's name",
            "4 error[extra-cells] only a set's code may follow the name",
        ]
    );
}

#[test]
fn what_is_no_deck_is_refused() {
    assert_eq!(read("\n"), ["1 error[empty-deck] this deck lists no cards"]);
    assert_eq!(read("Name\tType\tText\n"), ["1 error[not-a-deck] this is a set file, not a deck list"]);
    assert_eq!(read(&"999 Tug\n".repeat(12))[10..], ["11 error[oversized-deck] this list holds more than 10000 cards"]);
}

#[test]
fn lists_from_a_spreadsheet() {
    assert_eq!(
        read("Rim rush,,\n,,\n3,Tug,RIM\n\"2.0\", \"Oru, Ace\",\nSideboard:,,\n1 Ox, the Slow\n1,Ox,RIM,spare"),
        [
            "3:3 Main 3 <Tug> RIM",
            "4:9 Main 2 <Oru, Ace> -",
            "6:3 Sideboard 1 <Ox, the Slow> -",
            "1 warning[deck-title] \"Rim rush\" has no count, and is read as the deck's title",
            "7 error[extra-cells] only a set's code may follow the name",
        ]
    );
    for separator in ["\t", ";", ","] {
        let read =
            read(&"Card Name~Type~Set~QTY\n9 Lives~Battle~RIM~4\nSupply~~~\nOx~~~1\nTug~~~".replace('~', separator));
        let error = "5 error[missing-count] \"Tug\" is not a count and a card's name";
        assert_eq!(read, ["2:1 Main 4 <9 Lives> RIM", "4:1 Supply 1 <Ox> -", error]);
    }
}

const DEK: &str = r#"<deck version="0.8"><meta><game>starwars</game></meta>
<superzone name="Deck">
<card><name id="a">Oru&apos;s Tug</name><set>RIM</set></card>
<card><name id="a">Oru&#39;s Tug</name><set>RIM</set></card>
<card><name>Cut & Run</name><set/></card>
</superzone><superzone name="Supply"/>
<superzone name="Outside the game"><card><name>Depot</name></card></superzone>
</deck>"#;

#[test]
fn dek_files() {
    assert_eq!(read(DEK), ["3:20 Main 2 <Oru's Tug> RIM", "5:13 Main 1 <Cut & Run> -", "7:48 Outside 1 <Depot> -"]);
}

#[test]
fn a_damaged_dek_is_an_error() {
    for cut in 0..DEK.len() {
        assert!(read(&DEK[..cut]).last().unwrap().contains("error["), "{}", &DEK[..cut]);
    }
    assert_eq!(
        read(&DEK.replace("Supply", "Spare"))[3],
        "6 error[unknown-deck-section] a deck has no section \"Spare\""
    );
    assert_eq!(read(&DEK.replace("Depot", " "))[2], "7 error[missing-name] this card has no name");
}
